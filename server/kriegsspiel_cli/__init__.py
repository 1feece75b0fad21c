"""The `kriegsspiel` command: a file for each subcommand."""
