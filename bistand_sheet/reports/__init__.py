"""What a game shows about aid, how games compare, and export. Only `to_frame` needs pandas."""
