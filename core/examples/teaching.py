"""The teaching examples. `RandomState` is used because its streams never change, so neither do the slides."""

import numpy as np
import pandas as pd

SLEEP_GRADES = ["good", "fair", "poor", "very poor"]


def teaching_evaluations() -> pd.DataFrame:
    """Simulated: Overall = 0.1 + 0.3·Presentation + 0.63·Interest + noise with σ = 0.2."""
    random = np.random.RandomState(0)
    presentation, interest = random.uniform(1.2, 3.9, (2, 20)).round(2)
    overall = (0.1 + 0.3 * presentation + 0.63 * interest + random.normal(0, 0.2, 20)).clip(1, 4).round(2)
    names = [f"Instructor {letter}" for letter in "ABCDEFGHIJKLMNOPQRST"]
    return pd.DataFrame({"Instructor": names, "Presentation": presentation, "Interest": interest, "Overall": overall})


def student_marks() -> pd.DataFrame:
    marks = [(41, 66, 90), (57, 56, 60), (61, 72, 79), (69, 73, 72), (63, 52, 88), (62, 83, 80)]
    subjects = ["Software engineering", "OO programming", "Computational intelligence"]
    frame = pd.DataFrame(marks, columns=subjects, dtype=float)
    frame.insert(0, "Student", [f"Student {number}" for number in range(1, 7)])
    return frame


def sleep_quality() -> pd.DataFrame:
    """Simulated from a cumulative logit that is linear in everything but hours, whose effect is U-shaped."""
    random, n = np.random.RandomState(24), 600
    age = random.randint(18, 81, n).astype(float)
    hours = random.normal(7.2, 1.5, n).clip(3.5, 11).round(1)
    stress = random.choice(3, n, p=[0.35, 0.4, 0.25])
    caffeine = random.poisson(2, n).astype(float)
    exercise = random.gamma(2, 1.5, n).round(1)
    noise = random.choice(3, n, p=[0.45, 0.35, 0.2])
    shifts = (random.uniform(size=n) < 0.25).astype(int)
    trouble = (
        0.03 * (age - 50)
        + 0.75 * (hours - 7.5) ** 2
        + 1.4 * stress
        + 0.4 * caffeine
        - 0.3 * exercise
        + np.array([0, 0.8, 1.4])[noise]
        + 1.3 * shifts
        + random.logistic(size=n)
    )
    return pd.DataFrame(
        {
            "Age": age,
            "Hours of sleep": hours,
            "Stress": pd.Categorical.from_codes(stress, pd.Index(["low", "medium", "high"]), ordered=True),
            "Caffeine (cups)": caffeine,
            "Exercise (hours)": exercise,
            "Noise": pd.Categorical.from_codes(noise, pd.Index(["quiet", "traffic", "neighbours"])),
            "Shift work": pd.Categorical.from_codes(shifts, pd.Index(["no", "yes"])),
            "Sleep quality": pd.Categorical.from_codes(
                np.digitize(trouble, [2, 4.5, 7]), pd.Index(SLEEP_GRADES), ordered=True
            ),
        }
    )
