"""noguess beside its peers. `python -m benchmarks [SECTION...]` runs it."""
