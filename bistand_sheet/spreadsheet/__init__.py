"""Reading, drawing and saving a workbook with a log and a set-up. It knows no game."""
