"""Scoring a model on articles that none of its choices saw."""
