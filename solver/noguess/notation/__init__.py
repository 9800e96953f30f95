"""Positions and boards as people type them."""
