"""The workbook of Bistandsspillet: its layout, what its cells mean, its formulas and its look."""
