"""The creator network: articles joined by their creators and topics."""
