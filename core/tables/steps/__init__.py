"""What is done to a table before it is analysed: an ordered list of steps."""
