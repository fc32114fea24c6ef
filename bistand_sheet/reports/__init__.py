"""What a game shows about aid, and how games compare.

`need`, `blackboard` and `classroom` are plain Python, since the board also runs where there is no pandas.
"""
