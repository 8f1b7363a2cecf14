"""The widgets: controls, then the engine, then a scene. The only mutable state is here."""
