"""Building the static site: the coach's page, with Python and the engine within the browser."""
