"""Reports and export."""
