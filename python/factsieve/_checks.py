"""Argument checks whose errors name the argument."""

import math
import numbers
import sys
from collections.abc import Iterable

# Counts beyond this mean "no limit", and would overflow on the Rust side.
HUGE = sys.maxsize // 16


def is_null(value: object) -> bool:
    """None, or what a data frame has for a missing value: NaN, NaT or NA."""
    if value is None or isinstance(value, str | int | list | dict):
        return value is None
    try:
        return bool(value != value)
    except TypeError:  # NA is neither true nor false
        return True
    except ValueError:  # an array
        return False


def text(name: str, value: object) -> str:
    if not isinstance(value, str):
        raise TypeError(f"{name} must be a string, not {type(value).__name__}")
    return value


def text_or_none(name: str, value: object) -> str:
    return "" if is_null(value) else text(name, value)


def texts(name: str, values: object) -> list[str]:
    if isinstance(values, str | bytes) or not isinstance(values, Iterable):
        raise TypeError(f"{name} must be a list of strings, not {type(values).__name__}")
    return [value if isinstance(value, str) else text(f"{name}[{at}]", value) for at, value in enumerate(values)]


def integer(name: str, value: object, minimum: int | None = None) -> int:
    if type(value) is not int:
        if isinstance(value, bool) or not isinstance(value, numbers.Integral):
            raise TypeError(f"{name} must be an integer, not {type(value).__name__}")
        value = int(value)
    if minimum is not None and value < minimum:
        raise ValueError(f"{name} must be at least {minimum}, not {value}")
    return value if -HUGE < value < HUGE else HUGE if value > 0 else -HUGE


def number(name: str, value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, float | numbers.Real):
        raise TypeError(f"{name} must be a number, not {type(value).__name__}")
    if math.isnan(value):
        raise ValueError(f"{name} must be a number, not NaN")
    return float(value)


def share(name: str, value: object) -> float:
    if not 0 <= (checked := number(name, value)) <= 1:
        raise ValueError(f"{name} must be from 0 to 1, not {value}")
    return checked


def choice(name: str, value: object, allowed: Iterable[str]) -> str:
    if not isinstance(value, str) or value not in allowed:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, allowed))}, not {value!r}")
    return value
