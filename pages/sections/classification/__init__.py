"""Sections of the classification page."""
