"""Who someone is: names, signing in, sessions and sanctions."""
