"""What differs by scale in a scenario: default figures (TOML), and keys, checks and wording."""
