"""The derived kind of value: plain arithmetic on verified values, written once."""

from __future__ import annotations

import dis
import inspect
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from numbers import Integral
from types import CodeType, FunctionType, ModuleType
from typing import Any

from mpmath import mp

from mle_article.verify.flow import current_flow
from mle_article.verify.kinds import confirmed, supported_places
from mle_article.verify.rounding import to_places, write
from mle_article.verify.value import PRECISION, Unverified, Value, at_full_precision

_PROBES = 2, -1, 0.01, 100  # an input is multiplied by each, to see whether it matters at all


@at_full_precision
def derived(
    formula: Callable[..., Any],
    *inputs: Value[Any],
    about: str = "",
    digits: int | None = None,
    places: int | None = None,
    percent: bool = False,
) -> Value[float]:
    """What `formula` makes of verified values: `derived(lambda j: 1 / mp.sqrt(j), information)`.

    It is called with mpmath numbers (a tuple of them for a data set), once from the inputs' first
    routes and once from their exact values. It prints like `computed`, but never more finely
    than a simulation among its inputs supports.
    """
    _refuse_unverified(formula, inputs)
    exacts = [one.exact for one in inputs]
    second = _evaluated(formula, exacts)
    first = float(_evaluated(formula, [_from_first_route(one) for one in inputs]))
    if not any(_matters(formula, exacts, index, second) for index in range(len(inputs))):
        raise Unverified("the formula ignores its inputs; a stipulated number is given")

    # Inputs may come from one simulation, so their errors are added as if they moved together.
    error = sum(_error_from(formula, exacts, i, one.error) for i, one in enumerate(inputs))
    if not error:
        digits = 6 if digits is None else digits  # as for computed
        second, printed = confirmed(first, second, digits, places, percent)
        evidence = (
            ("From their first routes", repr(first)),
            ("From their exact values", mp.nstr(second, 30)),
        )
    else:
        scale = 100 if percent else 1
        shown = _supported(
            Decimal(mp.nstr(scale * second, PRECISION)), scale * error, digits, places
        )
        printed = write(shown, percent=percent)
        evidence = (("Result", f"{first:.8g}"), ("Standard error", f"at most about {error:.2g}"))
    value = current_flow().result(first)
    return Value("derived", value, second, printed, about, evidence, inputs=inputs, error=error)


def _refuse_unverified(formula: Callable[..., Any], inputs: Sequence[object]) -> None:
    if not callable(formula):
        raise Unverified("derived takes a function, then its inputs: derived(lambda a: 2 * a, a)")
    if not inputs:
        raise Unverified("derived needs the verified values that its formula takes")
    for one in inputs:
        if not isinstance(one, Value) or one.exact is None:
            raise Unverified(
                f"an input of derived must be a verified number, not {type(one).__name__}; "
                "pass the value itself, without .value or .exact, or make it with given"
            )
    for name, thing in _reached(formula, set()):
        if not _may_be_reached(thing):
            raise Unverified(
                f'the formula reaches round its arguments for "{name}"; '
                "pass every number but a whole one as a verified input"
            )


def _reached(function: object, seen: set[object]) -> Iterator[tuple[str, object]]:
    """What a function can see beside its arguments, and so can its author's functions in turn."""
    if not isinstance(function, FunctionType) or function in seen:
        return
    if _is_library(function.__module__):
        return
    seen.add(function)
    names, attributes = _looked_up(function.__code__)
    things = {name: thing for name, thing in function.__globals__.items() if name in names}
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        things[name] = cell.cell_contents
    for name, parameter in inspect.signature(function).parameters.items():
        things[name] = parameter.default
    for name, module in list(things.items()):
        if isinstance(module, ModuleType) and not _is_library(module.__name__):
            for attribute in attributes & vars(module).keys():
                things[f"{name}.{attribute}"] = getattr(module, attribute)
    for name, thing in things.items():
        yield name, thing
        yield from _reached(thing, seen)


@lru_cache(1024)  # a loop or a slider derives many values by one formula
def _looked_up(code: CodeType) -> tuple[set[str], set[str]]:
    """The global names, and the attributes."""
    steps = list(_instructions(code))
    return (
        {step.argval for step in steps if step.opname == "LOAD_GLOBAL"},
        {step.argval for step in steps if step.opname in ("LOAD_ATTR", "LOAD_METHOD")},
    )


def _instructions(code: CodeType) -> Iterator[dis.Instruction]:
    yield from dis.get_instructions(code)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _instructions(constant)


def _is_library(module: str) -> bool:
    return module.partition(".")[0] in ("mpmath", "numpy", "scipy", *sys.stdlib_module_names)


def _may_be_reached(thing: object) -> bool:
    """Whole numbers, words and code, which hold no result."""
    if isinstance(thing, Mapping):
        return all(map(_may_be_reached, thing.values()))
    if isinstance(thing, list | tuple | set):
        return all(map(_may_be_reached, thing))
    plain = Integral | range | str | ModuleType | None
    return isinstance(thing, plain) or callable(thing) or thing is mp


def _from_first_route(value: Value[Any]) -> Any:
    if isinstance(value.exact, tuple):
        return tuple(map(mp.mpf, value.value))
    return mp.mpf(value.value)


def _evaluated(formula: Callable[..., Any], arguments: Sequence[Any]) -> Any:
    remedy = "write it with mpmath's functions, such as mp.sqrt and mp.log"
    try:
        result = formula(*arguments)
    except TypeError as error:  # as from np.log, which knows no mpmath numbers
        raise Unverified(f"the formula fails on its inputs ({error}); {remedy}") from error
    if isinstance(result, bool) or not isinstance(result, int | Fraction | mp.mpf):
        raise Unverified(
            f"the formula must give one real mpmath number, not {type(result).__name__}; {remedy}"
        )
    if not mp.isfinite(result):
        raise Unverified("the formula gave NaN or infinity, which cannot be printed")
    return mp.mpf(result)


def _with(arguments: Sequence[Any], index: int, argument: Any) -> list[Any]:
    return [*arguments[:index], argument, *arguments[index + 1 :]]


def _matters(
    formula: Callable[..., Any], arguments: Sequence[Any], index: int, result: Any
) -> bool:
    old = arguments[index]
    for factor in _PROBES:
        if isinstance(old, tuple):
            new = tuple(factor * (item + i + 1) for i, item in enumerate(old))
        else:
            new = factor * (old + 1) + 1
        try:
            if formula(*_with(arguments, index, new)) != result:
                return True
        except (ArithmeticError, LookupError, TypeError, ValueError):  # it was used, out of range
            return True
    return isinstance(old, tuple) and formula(*_with(arguments, index, old * 2)) != result


def _error_from(
    formula: Callable[..., Any], arguments: list[Any], index: int, error: float
) -> float:
    """How far the result moves when one input moves by its standard error."""
    if not error:
        return 0.0
    moved = (formula(*_with(arguments, index, arguments[index] + step)) for step in (-error, error))
    return float(max(abs(result - formula(*arguments)) for result in moved))


def _supported(number: Decimal, error: float, digits: int | None, places: int | None) -> Decimal:
    finest = supported_places(error)
    if places is None and digits is not None:
        places = digits - 1 - number.adjusted()
    if places is not None and places > finest:
        raise Unverified(
            f"the simulation supports only {write(to_places(number, finest)).text}; "
            "leave out digits and places, or simulate more runs"
        )
    return to_places(number, finest if places is None else places)
