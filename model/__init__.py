"""Everything that can be computed without a screen."""
