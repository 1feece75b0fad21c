"""Running and summing up the games of `simulate`."""
