"""Pictures, which say what to draw, and their two renderers: a canvas and matplotlib."""
