"""The kernels that print and scan boards by the thousand."""
