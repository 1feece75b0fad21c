"""Reading and describing a scenario, for any command."""
