"""The graph network: one forward pass, which runs on NumPy and on torch."""
