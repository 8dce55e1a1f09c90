"""The release number."""

__version__ = "0.6.0"
