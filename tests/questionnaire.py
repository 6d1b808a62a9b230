"""A simulated questionnaire, as a survey tool would export it."""

import numpy as np
import pandas as pd

AGREEMENT = ["Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree"]
# Each trait's first item is its best, and runs against the others.
TRAITS = {
    "Worry": ["I feel calm", "I worry a lot", "I sleep badly", "I fear exams"],
    "Drive": ["I put work off", "I plan ahead", "I finish tasks", "I aim high"],
    "Company": ["I keep to myself", "I like parties", "I study in groups", "I talk in class"],
}


def simulated_ratings(n_rows=400):
    """Three correlated traits with four items each, from 1 to 5."""
    random = np.random.default_rng(3)
    traits = random.normal(size=(n_rows, 3)) + 0.6 * random.normal(size=(n_rows, 1))
    items = {}
    for trait, names in zip(traits.T, TRAITS.values(), strict=True):
        for name, load in zip(names, [-1.6, 1, 1, 1], strict=True):
            items[name] = 1.0 + np.digitize(load * trait + 0.7 * random.normal(size=n_rows), [-2, -0.6, 0.6, 2])
    return pd.DataFrame(items)


def scale_means(ratings):
    means = {trait: (6 - ratings[first] + ratings[rest].sum(axis=1)) / 4 for trait, (first, *rest) in TRAITS.items()}
    return pd.DataFrame(means)


def simulated_questionnaire():
    """The ratings in words, beside an identifier, a faculty and an exam mark that two of the traits move."""
    ratings, random = simulated_ratings(), np.random.default_rng(0)
    means = scale_means(ratings)
    words = ratings.map(lambda rating: AGREEMENT[int(rating) - 1])
    words.insert(0, "Respondent", np.arange(1, len(words) + 1))
    words.insert(1, "Faculty", random.choice(["Arts", "Law", "Science"], len(words)))
    return words.assign(Mark=(60 - 4 * means["Worry"] + 5 * means["Drive"] + random.normal(0, 5, len(words))).round())
