"""The Python that runs in the page, around the board."""
