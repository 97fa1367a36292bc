"""Pages, and parts of pages, that draw on several apps."""
