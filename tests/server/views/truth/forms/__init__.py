"""The forms that a sentence of news may take, each with its check against the truth."""
