"""One attempt at a target, in a fresh sandbox."""
