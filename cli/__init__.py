"""The `politigraph` command. Each subcommand parses, calls one function, and prints."""
