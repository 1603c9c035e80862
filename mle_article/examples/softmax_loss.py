"""The cross-entropy of a softmax over three classes, and its gradient."""

from collections.abc import Sequence

import numpy as np
from mpmath import mp
from scipy import optimize, special

from mle_article.examples._surface import summit
from mle_article.figures import BLUE, GREY, ORANGE, Figure, dot, figure, label
from mle_article.formulas import Draw, Real, Symbols, discrete, scope
from mle_article.verify import Floats, computed, derived, given

z = given([2, 1, -1], source="constructed", about="The logits for cat, dog and fox.")
DOG = 1


def softmax(logits: Sequence[Real]) -> list[Real]:
    weights = [mp.exp(logit) for logit in logits]
    total = mp.fsum(weights)
    return [weight / total for weight in weights]


def surprise(logits: Sequence[Real], seen: int) -> Real:
    return -mp.log(softmax(logits)[seen])


def slope(logits: Sequence[Real], k: int) -> Real:
    """Of the loss for a dog, along one logit, found numerically."""
    return mp.diff(lambda t: surprise([*logits[:k], t, *logits[k + 1 :]], DOG), logits[k])


q = [derived(lambda z, k=k: softmax(z)[k], z, places=4, about="A probability.") for k in range(3)]
loss = derived(lambda chance: -mp.log(chance), q[DOG], places=3, about="The loss for a dog.")
gradient = [
    computed(
        special.softmax(z.value)[k] - (k == DOG),
        check=slope(z.exact, k),
        places=4,
        about="A slope of the loss: by the formula, and numerically.",
    )
    for k in range(3)
]

# A softmax regression on one feature. Each class overlaps the others, so the MLE exists.
feature = given([-2, -1, 1, -1, 0, 2, 0, 1, 2], source="constructed", about="Nine inputs.")
labels = given([0, 0, 0, 1, 1, 1, 2, 2, 2], source="constructed", about="Their classes.")


def descend() -> Floats:
    """Gradient descent on all six weights, which are then measured from those of class 0."""
    rows = np.column_stack([np.ones(len(feature.value)), feature.value])
    one_hot, weights = np.eye(3)[labels.value.astype(int)], np.zeros((3, 2))
    for _ in range(1000):
        weights -= (special.softmax(rows @ weights.T, axis=1) - one_hot).T @ rows / len(rows)
    return np.asarray(weights - weights[0])


def total_loss(a1: Real, b1: Real, a2: Real, b2: Real) -> Real:
    """With the logit of class 0 held at zero."""
    examples = zip(feature.exact, labels.exact, strict=True)
    return mp.fsum(surprise([0, a1 + b1 * x, a2 + b2 * x], int(y)) for x, y in examples)


descended, solved = descend(), summit(lambda *weights: -total_loss(*weights), [0, 0, 0, 0])
fitted_slope = [
    computed(
        descended[k, 1],
        check=solved[2 * k - 1],
        places=3,
        about="A slope against class 0: by gradient descent, and by solving the score equations.",
    )
    for k in (1, 2)
]

# The exercises.
classes = given(10, source="constructed", about="The number of classes.")
untrained = computed(
    -special.log_softmax(np.zeros(classes.value))[0],
    check=mp.log(classes.exact),
    digits=3,
    about="The loss when all ten logits are equal: by softmax, and in closed form.",
)
in_bits = derived(lambda nats: nats / mp.log(2), untrained, digits=3, about="The same, in bits.")


def loss_of(chances: Floats) -> float:
    return float(-special.log_softmax(chances)[0])


floor = computed(
    optimize.minimize(
        loss_of,
        np.full(classes.value, 1 / classes.value),
        bounds=optimize.Bounds(0, 1),
        constraints=optimize.LinearConstraint(np.ones(classes.value), 1, 1),
    ).fun,
    check=mp.log(1 + (classes.exact - 1) / mp.e),
    digits=3,
    about="The least loss when softmax is applied twice: by search, and in closed form.",
)


@scope
def one_example(draw: Draw) -> Symbols:
    """Any logits for three or four classes, and any true class."""
    m = draw.integer(3, 4)
    logits, seen = draw.vector(m), draw.integer(1, m)
    chances = softmax(list(logits))
    v = draw.vector(m)
    return {
        "m": m,
        "z": logits,
        "y": seen,
        "a": draw.real(-3, 3),
        "q": chances,
        "t": [int(k == seen - 1) for k in range(m)],
        "C": surprise(list(logits), seen - 1),
        "v": v,
        "V": discrete(range(m), lambda k: chances[int(k)]).map(lambda k: v[int(k)]),
    }


@scope
def linear_logits(draw: Draw) -> Symbols:
    """Any weights for three classes, any two features, and any true class."""
    weights, x, seen = draw.matrix(3, 2), draw.vector(2), draw.integer(0, 2)
    logits = list(weights * x)
    return {
        "W": weights,
        "x": x,
        "q": softmax(logits),
        "t": [int(k == seen) for k in range(3)],
        "C": surprise(logits, seen),
    }


@scope
def training_set(draw: Draw) -> Symbols:
    """Any labels for a few examples, and any predicted probabilities for each."""
    n = draw.integer(2, 4)
    labels, q = draw.integers(n, 0, 2), [draw.probabilities(3) for _ in range(n)]
    return {
        "n": n,
        "q": q,
        "t": [[int(k == seen) for k in range(3)] for seen in labels],
        r"\ell": mp.log(mp.fprod(row[seen] for row, seen in zip(q, labels, strict=True))),
    }


@scope
def two_classes(draw: Draw) -> Symbols:
    """Any logits for two classes."""
    logits = draw.reals(2, -3, 3)
    return {"z": logits, "q": softmax(logits)}


@figure("loss-against-logit")
def two_losses(figure: Figure) -> None:
    """Two losses, as the true class's logit moves and the other two stay."""
    axes = figure.subplots()
    trials = np.linspace(-4, 6, 121)
    chances = special.softmax([[z.value[0], t, z.value[2]] for t in trials], axis=1)
    axes.plot(trials, -np.log(chances[:, DOG]), color=BLUE)
    axes.plot(trials, ((chances - np.eye(3)[DOG]) ** 2).sum(axis=1), color=ORANGE, ls="--")
    dot(axes, z.value[DOG], loss.value, BLUE)
    label(axes, z.value[DOG] + 0.3, loss.value + 0.3, f"our example: {loss.text}", GREY)
    label(axes, -1.7, 4.3, "cross-entropy", BLUE)
    label(axes, -3.9, 1.35, "squared error", ORANGE)
    axes.set(xlabel="logit of the true class", ylabel="loss", ylim=(0, 6.3))
