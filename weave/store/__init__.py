"""A run folder: its records, its manifests and what was spent."""
