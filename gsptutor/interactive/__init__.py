"""Live figures: controls, a function that returns a picture, and a canvas kept in step."""
