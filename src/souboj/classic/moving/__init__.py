"""Steps, running and flight."""
