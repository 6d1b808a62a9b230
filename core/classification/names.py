"""The models' names, which label the rows of a comparison's scores."""

LOGITBOOST = "LogitBoost"
ORDINAL_BOOST = "Ordinal LogitBoost"
LOGISTIC = "Logistic regression"
CUMULATIVE = "Cumulative logit"
MULTINOMIAL = "Multinomial logit"
AVERAGE = "LogitBoost + logit"
LINEAR = "Linear discriminant"
QUADRATIC = "Quadratic discriminant"
BASELINE = "Baseline"

LOGITS = (LOGISTIC, CUMULATIVE, MULTINOMIAL)
