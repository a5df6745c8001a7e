"""Lessons: pages of text, each with the experiment that it talks about. docs/lessons.md has the format."""
