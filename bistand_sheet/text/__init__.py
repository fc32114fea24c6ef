"""Words in and out: messages and errors, making out what is typed, decoding, and the CSV guard."""
