"""Reads the log of each known agent into a session of events."""
