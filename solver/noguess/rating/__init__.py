"""How hard a board is, and the measures of its layout."""
