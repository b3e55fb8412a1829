"""Tables: reading, column kinds and encoding."""
