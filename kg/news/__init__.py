"""Articles in the graph, with their mentions, tuples, outlets and feeds."""
