"""Opening, saving and recovering experiments."""
