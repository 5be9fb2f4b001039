"""The settings file: typed models, loading and error messages."""
