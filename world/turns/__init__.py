"""The turn protocol: context, draft, ruling and commit."""
