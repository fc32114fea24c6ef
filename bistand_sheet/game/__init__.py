"""Bistandsspillet in a file: its model, its moves, settling up, and the public `Game`."""
