"""What every model is made of: terms, one design, a fitter, and one shape of result."""
