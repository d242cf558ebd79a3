"""Infer when the edges formed: the models, and the history that follows from their estimates."""
