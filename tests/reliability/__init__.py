"""Stored files, crashes, limits, long runs, packages and the manual."""
