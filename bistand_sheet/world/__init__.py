"""The real world: its countries' names, and their places on a map. `world/make.py` makes the data."""
