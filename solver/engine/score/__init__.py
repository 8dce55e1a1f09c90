"""What guides a search, and its weights."""
