"""Finding narration that contradicts committed state."""
