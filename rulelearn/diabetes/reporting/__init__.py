"""An analysis in words, as plots, as a page and as files."""
