"""The page without install: the board, run in a browser by Pyodide. The package knows nothing of this folder."""
