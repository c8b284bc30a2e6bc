"""The contract of a memory, and its walk through a history."""
