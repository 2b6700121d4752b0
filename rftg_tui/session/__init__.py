"""What one visitor can do and see, at home and at a club. Front ends only draw it."""
