"""The plot, its layers and its tools."""
