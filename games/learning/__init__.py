"""Teaching the game: the lesson, hints, and replays with their review."""
