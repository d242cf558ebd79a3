"""Growth: how the structure changed along an order, beside null models."""
