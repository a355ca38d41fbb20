"""The screens. Each wires widgets to `world`, and decides no rule."""
