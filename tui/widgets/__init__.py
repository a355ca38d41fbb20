"""The widgets. Values come down, and messages go up."""
