"""Personal invitations: made from a list, mailed or printed, and accepted."""
