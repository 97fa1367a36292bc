"""The admin site itself: who gets in, its front page, its groups and its log."""
