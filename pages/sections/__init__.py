"""The parts of each page: its declared options, its tabs and its lesson.

A `draw` function puts widgets on the page. The others turn a table or a fit, and their options, into blocks. They
touch no session, so that tabs, lessons and reports can share them.
"""
