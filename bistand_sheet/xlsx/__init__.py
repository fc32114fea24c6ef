"""Help with xlsx files that knows no game: opening, drawing, formulas and saving."""
