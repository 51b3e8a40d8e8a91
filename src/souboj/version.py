"""The release, apart from `souboj` itself, which the lower layers must not import."""

__version__ = "0.2.0"
