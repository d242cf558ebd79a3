"""From the graph network's outputs to an estimate that is checked against the dates."""
