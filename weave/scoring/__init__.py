"""The contracts of rubrics and diagnostics, and the checks that they run."""
