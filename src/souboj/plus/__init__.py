"""Dračí doupě Plus: a file for each topic."""
