"""What a row's figures are held to. Every figure is a cost: less is better."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

# By contender.
Figures = Mapping[str, float]


def best(figures: Figures, peer: str) -> float | None:
    """The least figure among `peer` and its variants: `entt` covers `entt-view` and `entt-group`."""
    return min((value for name, value in figures.items() if f"{name}-".startswith(f"{peer}-")), default=None)


def label(contender: str) -> str:
    return contender.replace("-", " ").replace("entt", "EnTT").replace("weft", "Weft")


def number(value: float) -> str:
    return f"{value:,.0f}" if value >= 99.95 else f"{value:.1f}" if value >= 9.995 else f"{value:.2f}"


@dataclass(frozen=True)
class Verdict:
    target: str
    measured: float
    met: bool


@dataclass(frozen=True)
class Faster:
    factor: float
    peer: str = "entt"

    def judge(self, figures: Figures, _tenth: Figures | None) -> Verdict | None:
        peer = best(figures, self.peer)
        if peer is None:
            return None
        ratio = peer / figures["weft"]
        return Verdict(f"{self.factor:g} x {label(self.peer)}", ratio, ratio >= self.factor)


@dataclass(frozen=True)
class Within:
    factor: float
    peer: str = "arrays"

    def judge(self, figures: Figures, _tenth: Figures | None) -> Verdict | None:
        ratio = figures["weft"] / figures[self.peer]
        return Verdict(f"within {self.factor:g} x of {label(self.peer)}", ratio, ratio <= self.factor)


@dataclass(frozen=True)
class AtMost:
    limit: float

    def judge(self, figures: Figures, _tenth: Figures | None) -> Verdict | None:
        return Verdict(f"at most {self.limit:,g}", figures["weft"], figures["weft"] <= self.limit)


@dataclass(frozen=True)
class Grows:
    """Against the same row at a tenth of the size."""

    factor: float

    def judge(self, figures: Figures, tenth: Figures | None) -> Verdict | None:
        if tenth is None:
            return None
        ratio = figures["weft"] / tenth["weft"]
        return Verdict(f"within {self.factor:g} x of a tenth the size", ratio, ratio <= self.factor)


Target = Faster | Within | AtMost | Grows
