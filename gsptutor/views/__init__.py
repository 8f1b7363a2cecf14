"""Scenes, which say what to draw, and their two renderers: canvas and matplotlib."""
