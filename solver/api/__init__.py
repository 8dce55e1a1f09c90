"""The public functions that join a search with files or pages. `solver` lists the public names."""
