"""What opens over the map. Escape closes each."""
