"""What a game shows about aid, and how games compare.

`need` and `blackboard` are plain Python, since the board also runs where there is no pandas.
"""
