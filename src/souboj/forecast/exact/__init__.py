"""Odds and duels that are computed rather than simulated."""
