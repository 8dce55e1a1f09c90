"""The release number."""

__version__ = "0.4.0"
