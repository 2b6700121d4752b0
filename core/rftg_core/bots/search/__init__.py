"""Looks ahead to the end of a round, and judges where it leads with an evaluator."""
