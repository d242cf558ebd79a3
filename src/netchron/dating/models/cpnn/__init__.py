"""The ensemble of Wang et al. 2024: six comparative neural networks and one feature."""
