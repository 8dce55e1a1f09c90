"""The API and the coach as JSON-RPC 2.0: for a pipe, for the page's server, and for a worker."""
