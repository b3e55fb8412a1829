"""Saying "I don't know": the wrapper, curves, guarantees and studies."""
