"""Whole trials on a Ray cluster. The run folder and the memories stay with the driver."""
