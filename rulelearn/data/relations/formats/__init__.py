"""One reader for each way of writing down a relational task."""
