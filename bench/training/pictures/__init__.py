"""Teaching the networks that read screenshots, on tables that are drawn here."""
