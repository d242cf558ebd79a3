"""Tables about a network's nodes: when they appeared, and their categories."""
