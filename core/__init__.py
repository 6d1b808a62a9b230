"""Everything that Chalkstat computes. Nothing here knows of Streamlit or Plotly."""
