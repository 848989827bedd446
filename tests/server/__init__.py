"""`leveret serve`, as its users meet it."""
