"""Poisons, breaths, spells, potions, conditions and house rules: records, and what runs them."""
