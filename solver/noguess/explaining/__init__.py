"""Explanations and hints: the engine finds their steps, and `sentences` words them."""
