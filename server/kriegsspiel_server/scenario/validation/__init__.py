"""Checking what a scenario says."""
