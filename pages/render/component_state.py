"""What a browser component has sent."""

import streamlit as st


def sent_by(key: str, name: str) -> object:
    """None if the component has left the page, as a word from it can arrive just after the click that removed it."""
    return st.session_state.get(key, {}).get(name)
