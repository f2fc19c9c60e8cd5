"""Bringing a data set into the graph, without undoing anything that an analyst has done."""
