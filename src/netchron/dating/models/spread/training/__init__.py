"""Pretrain the graph network, on simulated and real histories."""
