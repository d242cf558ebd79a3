"""GTR of Zhang et al. 2025, and its two reductions."""
