"""Finding the graph's entities in text. Where a name is in doubt it stays unlinked."""
