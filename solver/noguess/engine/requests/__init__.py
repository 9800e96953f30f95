"""A request for boards: checking it, its key, and the method that serves it."""
