"""The commands, a module for each stage of the evening. Each imports what is slow only when it runs."""
