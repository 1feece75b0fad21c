"""The orders that are spoken to single persons. They are short, and have a grammar of their own."""
