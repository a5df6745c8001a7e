"""A scrolling page of formulas and tables, which Numbers and Metrics are both written on."""
