"""Keeps any game's workbook safe: the one path for a change, journal, lock and backups."""
