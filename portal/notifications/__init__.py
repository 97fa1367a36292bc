"""Reaching a player who has no page in sight: by Web Push, or by mail."""
