"""LogitBoost (Friedman, Hastie and Tibshirani 2000), with Weka's rules for weights and gaps."""
