"""The graph's facts in the formats that other tools read."""
