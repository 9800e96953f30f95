"""The values that everything else speaks of: shapes, boards and positions."""
