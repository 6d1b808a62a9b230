"""Results -> Plotly figures. Nothing here knows of Streamlit."""
