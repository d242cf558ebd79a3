"""Spread, the default model: a pretrained graph network that spreads the known dates."""
