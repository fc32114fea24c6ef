"""The score keeper for FBI the boardgame, on the same storage and spreadsheet code as the main game."""
