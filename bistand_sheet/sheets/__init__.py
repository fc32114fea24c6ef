"""What both games' workbooks share: the log, the set-up, and the file around them."""
