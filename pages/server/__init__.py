"""What the process holds: visitors, their jobs, and the caches."""
