"""Arrays, factoring, distributions and threads: the arithmetic that every analysis shares."""
