"""Several runs side by side, and what can be learned by training again and again."""
