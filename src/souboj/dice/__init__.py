"""Dice: how they are written, rolled and typed in."""
