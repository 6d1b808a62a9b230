"""Files -> tables."""
