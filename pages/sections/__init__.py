"""The parts of each page.

A `render` function draws widgets. The other public functions turn an analysis into blocks and touch no
session state, so that tabs, lessons and reports can share them.
"""
