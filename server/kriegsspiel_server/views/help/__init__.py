"""The pages of `help`."""
