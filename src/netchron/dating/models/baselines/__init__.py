"""Rankers that learn nothing."""
