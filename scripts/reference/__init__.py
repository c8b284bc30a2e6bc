"""Makes the manual's reference from the code. `python -m scripts.reference` writes it."""
