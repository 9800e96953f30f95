"""Exact chances, and positions labelled with them."""
