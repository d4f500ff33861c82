"""The tests of significance, against SciPy and against listing every case."""

import itertools
from collections import Counter

import numpy as np
import pytest
from scipy import stats

from flightlib import Estimate
from flightlib.probability import significance

from ..helpers import assert_agrees


@pytest.mark.parametrize("trials", [1, 2, 7, 30, 61, 300, 5000])
@pytest.mark.parametrize("chance", [1 / 6, 1 / 3, 0.9])
def test_the_binomial_test_is_scipys(trials, chance):
    counts = np.arange(trials + 1)
    assert significance.binomial(trials, chance) == pytest.approx(stats.binom.pmf(counts, trials, chance))
    for successes in {0, 1, trials // 6, trials // 4, trials // 2, trials}:
        theirs = stats.binomtest(successes, trials, chance, alternative="greater").pvalue
        assert significance.upper_tail(successes, trials, chance) == pytest.approx(theirs, 1e-9, 1e-290)
    for level in 0.01, 0.05, 0.2:
        too_likely = stats.binom.sf(counts - 1, trials, chance) > level
        assert significance.critical_count(trials, chance, level) == too_likely.sum()


@pytest.mark.parametrize("freedom", [1, 2, 5, 19, 63, 999, 10**9])
def test_students_t_is_scipys(freedom):
    curve = significance.StudentT(freedom)
    for t in 0, -0.1, 1.5, -3, 12, 300:
        assert curve.beyond(t) == pytest.approx(2 * stats.t.sf(abs(t), freedom), abs=1e-10)
        assert curve.density(t) == pytest.approx(stats.t.pdf(t, freedom), abs=1e-8)


@pytest.mark.parametrize("freedom", [2, 19, 299])
@pytest.mark.parametrize("shift", [-1, 0.5, 3])
def test_a_shifted_t_is_scipys_noncentral_one(freedom, shift):
    curve, theirs = significance.StudentT(freedom, shift), stats.nct(freedom, shift)
    for t in 0.5, 2, 3:
        assert curve.beyond(t) == pytest.approx(theirs.sf(t) + theirs.cdf(-t), abs=1e-7)
        assert curve.density(t) == pytest.approx(theirs.pdf(t), abs=1e-7)


def test_the_chi_square_test_is_scipys():
    rng = np.random.default_rng(1)
    for faces, throws in itertools.product((2, 3, 6, 7, 20), (1, 30, 600, 10**7)):
        for chances in np.full(faces, 1 / faces), rng.dirichlet([30] * faces):
            counts = rng.multinomial(throws, chances)
            ours, theirs = significance.chi_square(counts), stats.chisquare(counts)
            assert ours.statistic == pytest.approx(theirs.statistic)
            assert ours.p_value == pytest.approx(theirs.pvalue, 1e-9, 1e-290)
            assert (ours.freedom, ours.is_reliable) == (faces - 1, throws >= 5 * faces)
    assert significance.chi_square([10] * 6).p_value == 1


@pytest.mark.parametrize(
    ("counts", "cause"),
    [
        ([0, 0], "every count is 0"),
        ([3], "each face"),
        ("123", "each face"),
        ([3, -1], "-1"),
        ([3, 1.5], "1.5"),
    ],
)
def test_bad_counts_are_refused(counts, cause):
    with pytest.raises(ValueError, match=cause):
        significance.chi_square(counts)


def test_the_exact_statistics_are_those_of_listing_every_throw():
    throws = itertools.product(range(4), repeat=7)
    counts = [[throw.count(face) for face in range(4)] for throw in throws]
    listed = Counter(stats.chisquare(counts, axis=1).statistic.round(9))
    exact = significance.chi_square_statistics(7, 4)
    assert list(exact) == pytest.approx(sorted(listed))
    assert list(exact.values()) == pytest.approx([listed[score] / 4**7 for score in sorted(listed)])


@pytest.mark.parametrize("every", [1, 10, 100])
def test_false_alarms_from_peeking_agree_with_a_simulation_that_uses_scipys_test(every):
    looks = np.arange(every, 301, every)
    sixes = np.random.default_rng(every).binomial(every, 1 / 6, (20_000, len(looks))).cumsum(axis=1)
    accused = np.maximum.accumulate(sixes > stats.binom.isf(0.05, looks, 1 / 6), axis=1)
    exact = significance.rejected_by(looks.tolist(), 1 / 6, 0.05)
    for look in 0, len(looks) // 2, -1:
        assert_agrees(Estimate.proportion(int(accused[:, look].sum()), 20_000), exact[look])
