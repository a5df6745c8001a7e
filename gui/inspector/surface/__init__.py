"""The Surface tab."""
