"""Readings of loose English. They are only offered: the grammar alone can store an order."""
