"""The types that every stage shares, and small tools."""
