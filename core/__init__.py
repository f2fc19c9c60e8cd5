"""Settings, errors and small helpers that every other folder shares."""
