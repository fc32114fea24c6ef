"""The commands, a module for each stage of the evening. `playing` is loaded alone, and must stay quick."""
