"""Changing the graph: every change is drafted in memory, then written together with its history."""
