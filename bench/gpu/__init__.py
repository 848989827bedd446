"""The GPU beside PyTorch and the processor."""
