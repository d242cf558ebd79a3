"""What the graph network is told about a network and its dates."""
