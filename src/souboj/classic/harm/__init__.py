"""Wounds, healing and what they lead to."""
