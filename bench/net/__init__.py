"""The dense net beside BBTools and PyTorch."""
