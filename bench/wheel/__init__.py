"""The Python package beside Vowpal Wabbit's."""
