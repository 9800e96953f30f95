"""Explanations and hints: `proof_finder` finds the easiest proof, and `sentences` words it."""
