"""The exercises, one module a lesson. Each module lists its own as ``EXERCISES``."""
