"""One figure a file. Each `draw` gives the figure, and the claims that it puts to the test."""
