"""Language models: their settings, their prompts and the one client that calls them."""
