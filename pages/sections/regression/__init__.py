"""Sections of the regression page."""
