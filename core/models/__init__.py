"""What every model shares: terms, one design, Newton's method, the logits, effects and nested tests."""
