"""A game, or what a change did, as sentences and as JSON, for every front end."""
