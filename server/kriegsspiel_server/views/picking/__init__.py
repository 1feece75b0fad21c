"""Writing an order by picking hexes on the map. A pick only changes the text of the line."""
