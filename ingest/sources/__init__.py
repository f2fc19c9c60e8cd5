"""One reader for each public source of political facts, and the starter graph built from them."""
