"""A request for boards: checking it, and the key of its random stream."""
