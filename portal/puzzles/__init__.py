"""The daily puzzle and the extra ones: keeping them in stock, results, streaks and pages."""
