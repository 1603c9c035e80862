import pytest

from mle_article.verify import Unverified, computed, derived, drill, given


def die(rng):
    return {"x": given(int(rng.integers(1, 7)), source="constructed")}


def faces(values):
    return [one.value for one in values["x"].versions]


def test_versions_differ_and_follow_from_the_seed():
    for seed in range(20):
        values = drill(seed=seed, versions=6)(die)
        assert sorted(faces(values)) == [1, 2, 3, 4, 5, 6]
        assert faces(values) == faces(drill(seed=seed, versions=6)(die))
        assert values["x"].value == faces(values)[0]


def test_an_awkward_draw_is_passed_over():
    def even(rng):
        values = die(rng)
        return None if values["x"].value % 2 else values

    assert sorted(faces(drill(seed=1, versions=3)(even))) == [2, 4, 6]


def test_a_list_offers_only_the_items_that_every_version_has():
    lists = iter([[1, 2, 3], [4, 5]])
    values = drill(seed=1, versions=2)(lambda _: {"x": given(next(lists), source="constructed")})
    items = {key: [x.text for x in part.versions] for key, part in values["x"].parts.items()}
    assert items == {"0": ["1", "4"], "1": ["2", "5"]}


@pytest.mark.parametrize(
    ("second", "cause"),
    [
        (lambda: {"x": computed(2.0, check=3)}, "in version 2, the routes disagree"),
        (lambda: {"x": 1 / 0}, "in version 2, ZeroDivisionError"),
        (lambda: {"y": computed(2.0, check=2)}, 'only one of versions 1 and 2 has a value "x"'),
        (lambda: {"x": 2.0}, "returns verified values by name"),
    ],
)
def test_a_bad_version_is_refused(second, cause):
    makers = iter([lambda: {"x": computed(1.0, check=1)}, second])
    with pytest.raises(Unverified, match=cause):
        drill(seed=1, versions=2)(lambda _: next(makers)())


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"seed": 1}, "only 6 of 20 different versions"),
        ({"seed": None}, "whole number as its seed"),
        ({"seed": 1, "versions": 201}, "from 2 to 200"),
    ],
)
def test_a_drill_that_cannot_be_drawn_is_refused(settings, cause):
    with pytest.raises(Unverified, match=cause):
        drill(**settings)(die)


def sum_of_dice(kind, most=6, scale=1):
    def make(rng):
        x = given(rng.integers(1, most + 1, 4).tolist(), source="constructed")
        if kind == "derived":
            return {"x": x, "total": derived(sum, x)}
        total = computed(scale + x.value.sum(), check=scale + sum(x.exact))
        return {"x": x, "total": total, "n": derived(len, x)}

    return make


def totals(values):
    return [int(one.exact) for one in values["total"].versions]


@pytest.mark.parametrize("kind", ["computed", "derived"])
def test_no_answer_comes_twice(kind):
    for seed in range(5):
        assert len(set(totals(drill(seed=seed, versions=10)(sum_of_dice(kind))))) == 10


def test_answers_differ_in_the_digits_that_are_typed_or_else_in_those_that_are_printed():
    wide = totals(drill(seed=1, versions=10)(sum_of_dice("computed", most=60, scale=1000)))
    assert max(wide) - min(wide) >= 80
    assert len({round(total + 0.1, -1) for total in wide}) == 10
    narrow = totals(drill(seed=1, versions=10)(sum_of_dice("computed", scale=10**5)))
    assert len(set(narrow)) == 10


def test_a_drill_with_few_answers_shares_them_out_and_soon_stops_looking():
    draws = []

    def make(rng):
        draws.append(1)
        x = given(int(rng.integers(10**6)), source="constructed")
        return {"x": x, "total": computed(x.value % 3, check=int(x.exact) % 3)}

    values = drill(seed=1, versions=12)(make)
    assert sorted(totals(values)) == [0] * 4 + [1] * 4 + [2] * 4
    assert len(set(faces(values))) == 12
    assert len(draws) < 100
