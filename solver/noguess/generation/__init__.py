"""Making boards, and playing them."""
