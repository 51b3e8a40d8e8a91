"""The editions by name, and fights that play themselves."""
