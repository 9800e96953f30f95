"""Making layouts: choosing a method, and then drawing, filtering, repairing and walking."""
