"""What server and client both use: hexes, ground, the rulebook, views and frames."""
