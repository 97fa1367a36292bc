"""The operator's privacy and terms pages."""
