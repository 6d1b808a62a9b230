"""All that a visitor has done, and its link and project file. Nothing here knows of Streamlit."""
