"""Work on threads, other executors and Dask."""
