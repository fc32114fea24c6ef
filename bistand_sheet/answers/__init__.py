"""A state or an outcome as sentences and as JSON, for every front end."""
