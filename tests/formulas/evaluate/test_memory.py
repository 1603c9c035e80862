"""What is kept between formulas saves work, and never changes a verdict."""

import random
from collections import Counter

import pytest
from mpmath import mp

from mle_article.formulas import checker, continuous, discrete, lazy, remembered, scope


def fresh_scope():
    """A scope that no formula has met, and how often each part of it has run."""
    runs = Counter()

    def counted(name, function):
        def counting(x):
            runs[name] += 1
            return function(x)

        return counting

    def symbols(draw):
        runs["scope"] += 1
        rate, p = draw.real(1, 2), draw.real(0.2, 0.8)
        root = counted("root", mp.sqrt)
        return {
            r"\lambda": rate,
            "p": p,
            "f": counted("f", mp.exp),
            "r": lazy(lambda: root(rate)),
            "T": continuous(counted("density", lambda t: rate * mp.exp(-rate * t)), 0, mp.inf),
            "K": discrete(range(3), lambda k: mp.binomial(2, k) * p**k * (1 - p) ** (2 - k)),
        }

    return scope(symbols), runs


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (r"f(p)=e^p", r"\log f(p)=p"),
        (r"E[T]=1/\lambda", r"\lambda E[T]=1"),
        (r"\frac{d}{d\lambda}r=\frac1{2r}", r"2r\frac{d}{d\lambda}r=1"),
    ],
)
def test_a_second_formula_runs_nothing_again(verdict, first, second):
    shared, runs = fresh_scope()
    assert verdict(first, shared).tested
    runs.clear()
    assert verdict(second, shared).tested
    assert not runs


def test_no_verdict_depends_on_the_formulas_before_it(verdict):
    formulas = [
        r"E[K]=2p",
        r"E[K]=p",
        r"\frac{E[K]}{p}-2+\lambda=\lambda",
        r"\frac{d}{dp}E[K]=2",
        r"\arg\min_aE[(K-a)^2]=2p",
        r"E[(K-p)^2]=E[(K-\lambda)^2]",
        r"\sum_{k=1}^2E[K^k]=4p+2p^2",
        r"\sum_{k=1}^2E[K^k]=4p",
        r"r^2-\lambda=0",
        r"f'(p)=f(p)",
        r"\int_0^pf(t)\,dt=f(p)-1",
        r"\int_0^pf(t)\,dt=f(p)",
    ]
    alone = {tex: verdict(tex, fresh_scope()[0]) for tex in formulas}
    assert sum(one.refuted for one in alone.values()) == 4
    assert sum(one.tested for one in alone.values()) == 8
    for seed in range(3):
        shared, _ = fresh_scope()
        order = random.Random(seed).sample(formulas, len(formulas))
        assert {tex: verdict(tex, shared) for tex in order} == alone


def test_a_kept_mean_is_still_charged(verdict, monkeypatch):
    shared, _ = fresh_scope()
    assert verdict(r"E[T]=1/\lambda", shared).tested
    monkeypatch.setattr(checker, "MAX_STEPS", 100)
    assert "limit" in verdict(r"E[T]=1/\lambda", shared).fault


def test_a_search_leaves_alone_a_lazy_symbol_that_it_does_not_need(verdict):
    shared, runs = fresh_scope()
    assert verdict(r"p^2<p\lambda", shared).tested
    assert runs["scope"] > 50
    assert runs["root"] == 2  # at the point shown to readers, and at one more to see it vary


def test_a_lazy_symbol_is_tested_like_any_other(told_apart):
    told_apart(r"r«^2¦»=\lambda", fresh_scope()[0])
    told_apart(r"r<\lambda«¦-10^{-3}»", fresh_scope()[0])


@pytest.mark.parametrize(
    ("declare", "reason"),
    [
        (lambda draw: lambda: draw.real(0, 1), "draw in the scope's own body"),
        (lambda draw: lambda: 0.5, "float"),
        (lambda draw: lambda: mp.one / 0, "ZeroDivisionError"),
    ],
)
def test_a_faulty_lazy_symbol_is_refused(verdict, declare, reason):
    faulty = scope(lambda draw: {"a": lazy(declare(draw))})
    assert reason in verdict("a+a=2a", faulty).fault


def test_a_remembered_result_follows_the_precision():
    root = remembered(mp.sqrt)
    with mp.workdps(20):
        assert root(2) is root(2)
    with mp.workdps(60):
        assert root(2) == mp.sqrt(2)


def test_a_remembered_function_tells_its_arguments_apart():
    one, two = mp.mpf(1), mp.mpf(2)
    column = mp.matrix([one, two])
    arguments = [1, one, -one, one + mp.eps, one._mpf_, (one,), (one, two), ((one, two),)]
    arguments += [column, column.T, 2 * column, {1: one}, {2: one}]
    calls = []
    noted = remembered(calls.append)
    for argument in arguments * 2:
        noted(argument)
    assert len(calls) == len(arguments)
