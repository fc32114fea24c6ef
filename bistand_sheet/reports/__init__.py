"""Statistics and export, on pandas."""
