"""The engine's codes and notation as sentences in the reader's language."""
