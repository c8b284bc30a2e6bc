"""Plans a run, and computes what its folder lacks. Start reading at `trial.py`."""
