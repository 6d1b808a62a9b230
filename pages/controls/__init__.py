"""Widgets, each bound to the workspace through `binder`."""
