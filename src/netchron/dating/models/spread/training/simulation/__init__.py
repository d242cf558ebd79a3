"""Simulated histories of many kinds, for the default model to learn from."""
