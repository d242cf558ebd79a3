"""GTR's tensor code, and the helpers that it shares with the other torch models.

These modules also run in DGL's environment, on Python 3.11, torch 2.3 and NumPy 1. They take plain
arrays, and import nothing else from netchron.
"""
