"""Reading the countries and start ratings of a table that someone else has made."""
