"""How large a game and its file may be."""

MAX_FILE_MB = 20
MAX_UNPACKED_MB = 200
MAX_ENTRIES = 2000
MAX_COUNTRIES = 60
MAX_PLAYERS = 6
MAX_NAME = 40
MAX_NOTE = 200
MAX_RATING = 99
MAX_AMOUNT = 1_000_000
MAX_TABLES = 40  # that the board compares
