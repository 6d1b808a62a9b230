import numpy as np
from sklearn.linear_model import LogisticRegression


def unpenalised_logit():
    model = LogisticRegression(solver="newton-cholesky", tol=1e-12)
    # scikit-learn 1.10 gives the penalty as alpha, and 1.9, the last for Python 3.11, as its inverse.
    return model.set_params(alpha=0) if "alpha" in model.get_params() else model.set_params(C=np.inf)
