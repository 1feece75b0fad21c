"""Hexes, lines of sight and fire, and routes."""
