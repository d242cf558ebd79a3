"""A table, and what its cells mean: names, numbers, times and bounds."""
