"""The helpers that benchmarks and tests use to run Leveret and its peers."""
