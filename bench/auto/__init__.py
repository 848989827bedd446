"""How well and how fast the default policy decides."""
