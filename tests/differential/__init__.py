"""Leveret against Vowpal Wabbit on random flags and data."""
