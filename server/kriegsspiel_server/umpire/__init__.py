"""The umpire's lines, his overrides, and his true view."""
