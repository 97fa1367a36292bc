"""The views of a club's pages, each behind a rule of `guards`."""
