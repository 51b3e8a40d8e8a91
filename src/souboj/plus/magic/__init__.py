"""Abilities and conditions."""
