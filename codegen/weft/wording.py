"""Phrases for messages: suggestions, lists, numbers and a user's own text."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from decimal import Decimal

from weft import limits


def closest(word: str, choices: Iterable[str], likeness: float = 0.65) -> str | None:
    """The choice that `word` is most likely a misspelling of."""
    import difflib  # only a bad schema pays for it

    by_lower = {choice.lower(): choice for choice in choices}
    word = word.lower()[: limits.NAME_LENGTH]
    # difflib is too slow for thousands of names, so it sees those that share most letter pairs.
    pairs = {word[i : i + 2] for i in range(len(word) - 1)}
    likely = sorted(by_lower, key=lambda choice: (-sum(map(choice.__contains__, pairs)), len(choice)))
    matches = difflib.get_close_matches(word, likely[:50], 1, likeness)
    return by_lower[matches[0]] if matches else None


def suggest(word: str, choices: Iterable[str], otherwise: str = "") -> str:
    match = closest(word, choices)
    return f"did you mean '{match}'?" if match else otherwise


def quote(text: str) -> str:
    """A user's text inside a message, shortened if it is long."""
    return f"'{text}'" if len(text) <= 60 else f"'{text[:57]}...'"


def one_of(choices: Iterable[str]) -> str:
    *others, last = choices
    return f"{', '.join(others)} or {last}" if others else last


def with_article(noun: str) -> str:
    return f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"


def whole_number(low: int, high: int) -> str:
    return f"a whole number from {low} to {high}"


def plain_number(number: float) -> str:
    """With no exponent, and no needless zeros."""
    return f"{Decimal(repr(number)).normalize():f}"


def renamed_hint(word: str, former_names: Mapping[str, Iterable[str]]) -> str:
    return next((f"it is now called '{name}'" for name, former in former_names.items() if word in former), "")
