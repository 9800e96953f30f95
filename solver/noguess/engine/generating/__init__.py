"""The kernels that make layouts: drawing, filtering, repairing and walking."""
