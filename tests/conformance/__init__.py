"""Leveret against Vowpal Wabbit on fixed cases."""
