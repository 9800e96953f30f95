"""Making boards: requests, filters, the three methods, and surveys."""
