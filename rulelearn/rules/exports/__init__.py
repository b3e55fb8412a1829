"""A model for people to read, and for other systems to run."""
