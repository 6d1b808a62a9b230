"""What there is to show, and the writers that take it away. Nothing here knows of Streamlit."""
