"""The rules of Bistandsspillet, with no I/O: set-up, entries, replay and score."""
