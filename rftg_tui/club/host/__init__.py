"""What the host does from the shell, beside a running server or without one."""
