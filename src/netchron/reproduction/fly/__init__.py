"""Restore the FlyWire connectome, and check the result against biology."""
