"""Episodes and scoring on a Ray cluster. Models, keys and the store stay with the driver."""
