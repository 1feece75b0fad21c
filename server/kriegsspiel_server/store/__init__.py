"""One SQLite file for each game. What has been acknowledged is on disk."""
