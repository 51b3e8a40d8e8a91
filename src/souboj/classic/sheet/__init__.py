"""What a fighter is before any blow: the profile, the gear and the numbers."""
