"""Works out from the cases on standard input what SciPy and statsmodels make of them."""

import json
import sys

import numpy as np
from scipy import special, stats
from statsmodels.stats.inter_rater import cohens_kappa
from statsmodels.stats.multitest import multipletests
from statsmodels.stats.proportion import proportion_confint

given = json.load(sys.stdin)


def spread(cases):
    """For an array of category by family by case, with equal weights."""
    categories, families, _ = cases.shape
    variance = (stats.sem(cases.mean(axis=2), axis=1) ** 2).sum() / categories**2
    return variance, categories * families, categories * (families - 1)


def interval(cases):
    variance, families, degrees = spread(cases)
    p = cases.mean()
    doubt = (stats.norm.ppf(0.975) / stats.t.ppf(0.975, degrees)) ** 2
    n = families * doubt if variance == 0 else min(cases.size, p * (1 - p) / variance * doubt)
    return [p, *proportion_confint(p * n, n, method="wilson")]


def paired(differences):
    variance, families, degrees = spread(differences)
    mean, error = differences.mean(), np.sqrt(variance + 2 / families**2)
    return [mean, *np.clip(stats.t.interval(0.95, degrees, mean, error), -1, 1), 2 * stats.t.sf(abs(mean / error), degrees)]


def jackknife(weights, values):
    """For one category of families with one case each, by really leaving each out."""
    mean = np.average(values, weights=weights)
    without = np.array([np.average(np.delete(values, i), weights=np.delete(weights, i)) for i in range(len(values))])
    return [mean, (len(values) - 1) * ((without - mean) ** 2).mean()]


scores = [np.array(cases, dtype=float) for cases in given["scores"]]
draws = np.array(given["bootstrap"], dtype=float)
json.dump(
    {
        "intervals": [interval(cases) for cases in scores],
        "paired": [paired(np.array(cases, dtype=float)) for cases in given["differences"]],
        "jackknife": jackknife(np.array(given["weights"]), np.array(given["values"])),
        "holm": multipletests(given["p_values"], method="holm")[1].tolist(),
        "kappa": cohens_kappa(np.array(given["table"])).kappa,
        "pass_at_k": [1 - special.comb(n - right, k) / special.comb(n, k) for right, n, k in given["attempts"]],
        "pass_all_k": [special.comb(right, k) / special.comb(n, k) for right, n, k in given["attempts"]],
        "bootstrap": list(
            stats.bootstrap((draws,), np.mean, method="percentile", random_state=np.random.default_rng(1)).confidence_interval
        ),
    },
    sys.stdout,
)
