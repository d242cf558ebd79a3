"""Order: whether one node, edge, group or set of them came before another, and by how long."""
