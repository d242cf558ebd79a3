"""The figures of the fly's brain."""
