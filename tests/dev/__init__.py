"""`make dev`: a scratch portal, full of samples, that restarts when its source changes."""
