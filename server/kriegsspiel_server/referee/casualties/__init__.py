"""Losses, morale, wounds, hazards and fallen generals."""
