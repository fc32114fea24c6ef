"""Paper: the PDF pack, and the look and the writer that every printout shares."""
