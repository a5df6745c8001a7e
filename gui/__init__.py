"""The window: shows the model and turns gestures into edits."""
