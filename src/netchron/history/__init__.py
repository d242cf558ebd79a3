"""`History`, the one result: what can be asked of it, and its file."""
