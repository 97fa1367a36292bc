"""Friends, who among them is here, and challenges."""
