"""KGAP (Feng et al. 2021): an article as a graph of its paragraphs and entities."""
