"""Digests and read-backs for bodies of troops."""
