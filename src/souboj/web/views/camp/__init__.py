"""What the camp's page is filled with."""
