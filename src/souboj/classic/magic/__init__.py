"""Spells, potions and abilities."""
