"""Playing a board."""
