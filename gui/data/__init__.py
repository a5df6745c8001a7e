"""Where the points come from: samples, generators and tables."""
