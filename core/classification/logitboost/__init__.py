"""LogitBoost (Friedman, Hastie and Tibshirani 2000), with Weka's rules for weights and gaps.

Start at `model`. A round turns the scores into responses and weights (`responses`, or `ordinal`), and fits `lines` or
`trees` to them. For trees, the columns become bytes (`binning`, `packing`), and `growing` shares out the `steps`, each
of which fills `histograms` and chooses a level's splits (`splitting`). `tally` scores every round.

In the kernels r is a round, k a class, j a column and i a row. A complex number is a pair: `.real` is w·z and
`.imag` is the weight w.
"""
