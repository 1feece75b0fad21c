"""Maps that were drawn in the editor Tiled."""
