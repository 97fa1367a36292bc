"""Parts of pages that need more than a template can work out."""
