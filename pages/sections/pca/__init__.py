"""Sections of the PCA page."""
