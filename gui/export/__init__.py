"""Pictures, animations, tables and scripts."""
