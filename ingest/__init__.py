"""Reading sources and articles, and linking the names in them to the graph."""
