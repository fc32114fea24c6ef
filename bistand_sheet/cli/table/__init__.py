"""The table mode: every command from one prompt, with the workbook written in the background."""
