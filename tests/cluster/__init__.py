"""Jobs of several processes, with and without faults."""
