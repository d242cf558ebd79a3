"""The wider benchmark of the default model, and its model card."""
