"""Whole seeded games, stored as text, so that any change in how the game plays shows as a diff.

python -m tests.playthroughs stores them anew.
"""
