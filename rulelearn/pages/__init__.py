"""HTML templates and their escaping."""
