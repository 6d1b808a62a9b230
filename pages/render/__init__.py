"""Blocks -> Streamlit, and the components that run in the browser."""
