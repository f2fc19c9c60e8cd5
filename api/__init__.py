"""The HTTP API, who may call it, and the jobs that it starts."""
