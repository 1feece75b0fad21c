"""Deadlines, absence and notices."""
