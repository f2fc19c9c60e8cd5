"""Vectors for the graph's entities: training them with PyKEEN's models, and what they suggest."""
