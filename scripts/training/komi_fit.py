"""Finds the komi at which Black wins half of the games."""

from typing import NamedTuple

import numpy as np

# Half the 95% quantile of chi-squared with one degree of freedom.
LIKELIHOOD_DROP = 1.92
STEP = 0.1


class Trial(NamedTuple):
    komi: float
    black_points: float
    games: int


class Estimate(NamedTuple):
    komi: float
    low: float
    high: float
    # By how much a point of komi lowers the log-odds of Black's winning.
    slope: float


def fit(trials: list[Trial], limit: float) -> Estimate:
    """A logistic curve of greatest likelihood, and the profile likelihood's 95% interval. Where
    the games leave the komi open, the interval reaches plus or minus `limit`."""
    centres = np.arange(-round(limit / STEP), round(limit / STEP) + 1) * STEP
    slopes = np.geomspace(0.003, 3, 150)
    likelihood = np.zeros((len(centres), len(slopes)))
    for komi, points, games in trials:
        logits = np.outer(centres - komi, slopes)
        likelihood += points * logits - games * np.logaddexp(0, logits)
    profile = likelihood.max(1)
    best = profile.argmax()
    plausible = centres[profile >= profile[best] - LIKELIHOOD_DROP]
    slope = slopes[likelihood[best].argmax()]
    return Estimate(*map(float, (centres[best], plausible[0], plausible[-1], slope)))
