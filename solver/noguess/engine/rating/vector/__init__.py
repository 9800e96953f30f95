"""Rating a grid of up to 64x64 as sets of cells."""
