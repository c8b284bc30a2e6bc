"""Proves a suite by execution."""
