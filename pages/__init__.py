"""All that the browser shows."""
