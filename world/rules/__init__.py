"""Seeds and the pure functions over them. Nothing here imports the rest of the project."""
