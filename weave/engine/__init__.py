"""Plans a run, and computes what its folder lacks."""
