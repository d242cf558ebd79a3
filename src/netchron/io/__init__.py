"""Read networks and tables of nodes, and store intermediate results."""
