"""Each scale's default figures, and the keys that only it has."""
