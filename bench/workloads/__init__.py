"""Seeded generators of logs, datasets and training rows."""
