"""Rating any size and shape from a table of neighbours."""
