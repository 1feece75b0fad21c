"""The client that reads lines and prints plain text or JSON."""
