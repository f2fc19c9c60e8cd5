"""The workbench: pages that read through the API's own functions, and whose forms call its routes."""
