"""Making rolls."""
