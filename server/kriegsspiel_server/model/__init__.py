"""The words that every other layer uses: orders, news, letters and events."""
