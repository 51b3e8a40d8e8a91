"""A running fight."""
