"""What the tests share: throw-away servers, players, and ways to wait."""
