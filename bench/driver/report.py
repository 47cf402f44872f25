"""The results as Markdown tables."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from statistics import geometric_mean
from typing import NamedTuple

from .builds import Build
from .rows import FRAMES, FRAMES_TARGETS, NO_SIZE, TABLES, Row, Table
from .targets import Figures, Verdict, best, label, number

# One build's figures, by row name and size.
Results = Mapping[tuple[str, int], Figures]

# Peers whose ratio says how much faster Weft is; the others are limits, and it says how much slower.
RIVALS = ("entt", "flecs", "ordinary", "one-thread")
LIMITS = ("arrays", "memcpy", "fresh", "no-listener", "never-on", "typed", "no-dispatch", "csv")


class Entry(NamedTuple):
    row: str
    size: int
    figures: Figures
    verdicts: list[Verdict]


def _verdicts(build: Build, results: Results, row: Row, size: int) -> list[Verdict]:
    figures = results[row.name, size]
    tenth = results.get((row.name, size // 10))
    verdicts = (target.judge(figures, tenth) for target in row.targets_for(build.flag_set, size))
    return [verdict for verdict in verdicts if verdict]


def _measured(results: Results, table: Table) -> list[tuple[Row, int]]:
    return [(row, size) for row in table.rows for name, size in results if name == row.name]


def _ratios(figures: Figures) -> dict[str, float]:
    ratios = {}
    for peer in RIVALS + LIMITS:
        other = best(figures, peer)
        if other and peer in RIVALS:
            ratios[f"{label(peer)} / Weft"] = other / figures["weft"]
        elif other:
            ratios[f"Weft / {label(peer)}"] = figures["weft"] / other
    return ratios


def _describe(verdict: Verdict) -> str:
    return f"{verdict.target}: {'met' if verdict.met else '**missed**'} ({number(verdict.measured)})"


def _grid(lines: list[dict[str, str]], columns: list[str]) -> Iterator[str]:
    """Leaves out empty columns, and pads the cells so that the source reads well too."""
    columns = [column for column in columns if any(line.get(column) for line in lines)]
    widths = {
        column: max(4, len(column), *(len(line.get(column, "")) for line in lines)) for column in columns
    }
    words = ("Row", "Target")
    rule = {c: "-" * (widths[c] - 1) + ("-" if c in words else ":") for c in columns}
    for line in {column: column for column in columns}, rule, *lines:
        cells = (f"{line.get(c, ''):{'<' if c in words else '>'}{widths[c]}}" for c in columns)
        yield f"| {' | '.join(cells)} |"


def _frame_means(results: Results) -> dict[int, Figures]:
    """By size, wherever all the frames ran. A peer's figure in each is that of its best variant there."""
    means: dict[int, Figures] = {}
    for size in sorted({size for _, size in results}):
        if all((name, size) in results for name in FRAMES):
            bests = {
                peer: [figure for name in FRAMES if (figure := best(results[name, size], peer))]
                for peer in ("weft", "entt", "flecs")
            }
            means[size] = {peer: geometric_mean(found) for peer, found in bests.items() if found}
    return means


def _line(row: str, size: int, figures: Figures, verdicts: list[Verdict]) -> dict[str, str]:
    line = {label(name): number(value) for name, value in figures.items()}
    line |= {column: number(ratio) for column, ratio in _ratios(figures).items()}
    line["Size"] = "" if size == NO_SIZE else f"{size:,}"
    return line | {"Row": row, "Target": "; ".join(map(_describe, verdicts))}


def _table(heading: str, entries: list[Entry]) -> Iterator[str]:
    if entries:
        contenders = dict.fromkeys(label(name) for entry in entries for name in entry.figures)
        ratios = dict.fromkeys(column for entry in entries for column in _ratios(entry.figures))
        yield from (f"### {heading}", "")
        yield from _grid(
            [_line(*entry) for entry in entries], ["Row", "Size", *contenders, *ratios, "Target"]
        )
        yield ""


def _sections(build: Build, results: Results) -> Iterator[tuple[str, list[Entry]]]:
    """Each table's heading and entries."""
    target = FRAMES_TARGETS.get(build.flag_set)
    means = []
    for size, figures in _frame_means(results).items():
        verdict = target.judge(figures, None) if target else None
        means.append(Entry("frames", size, figures, [verdict] if verdict else []))
    yield f"Geometric mean of {', '.join(FRAMES)} (ns per entity)", means
    for table in TABLES:
        entries = [
            Entry(row.name, size, results[row.name, size], _verdicts(build, results, row, size))
            for row, size in _measured(results, table)
        ]
        yield f"{table.title} ({table.unit})", entries


def markdown(runs: Mapping[Build, Results], machine: str) -> str:
    lines = [f"# Benchmark on {machine}", ""]
    missed = []
    count = 0
    for build, results in runs.items():
        lines += [f"## {build.describe()}", ""]
        for heading, entries in _sections(build, results):
            lines += _table(heading, entries)
            for row, size, _, verdicts in entries:
                count += len(verdicts)
                place = f"{build.name}, {row}" + ("" if size == NO_SIZE else f" at {size:,}")
                missed += [f"- {place}: {v.target} ({number(v.measured)})" for v in verdicts if not v.met]
    lines += [f"## Targets: {count - len(missed)} met, {len(missed)} missed", "", *missed]
    return "\n".join(lines).rstrip() + "\n"
