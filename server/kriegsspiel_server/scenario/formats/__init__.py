"""Reading files: TOML, spreadsheets and Tiled maps."""
