"""What a visitor takes away: the HTML report, and the script that reproduces a page."""
