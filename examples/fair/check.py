"""A server and two clients, as processes on loopback with delay and loss."""

import re
import sys
from itertools import pairwise

from processes import Process

SERVER, CLIENT = sys.argv[1:]
LINE = ("--delay", 50, "--loss", 15)
GATE, STRIDE, SIGHT = 44, 0.75, 56


def places(output: str, word: str, player: int) -> tuple[list[float], list[float]]:
    """Where a visitor was at each step, and where it was drawn."""
    found = re.findall(rf"{word}: visitor {player} is at (\S+), drawn at (\S+),", output)
    return [float(at) for at, _ in found], [float(drawn) for _, drawn in found]


def count_jerks(path: list[float]) -> int:
    return sum(abs(b - a - STRIDE) > STRIDE / 2 for a, b in pairwise(path) if a > GATE + STRIDE)


server = Process(SERVER, "--host", ":0", "--visits", 2, *LINE)
address = server.read_until(r"hosting at (127\.0\.0\.1:\d+)")[1]
early = Process(
    CLIENT, "--join", address, "--player", 0, "--script", "rest take meet rest walk photo leave rest", *LINE
)
early.read_until("take: player 0 has: Red apple")
late = Process(CLIENT, "--join", address, "--player", 1, "--script", "meet rest watch", *LINE)
walker, watcher = early.finish(), late.finish()
server.finish()

# A player moves at the first step, a round trip before the server could say so.
own, _ = places(walker, "walk", 0)
assert abs(own[1] - own[0] - STRIDE) < 0.1, own

# Another player is drawn moving evenly, though packets are lost.
received, drawn = places(watcher, "watch", 0)
assert drawn == sorted(drawn) and 2 * count_jerks(drawn) < count_jerks(received), (received, drawn)

# Only what is near is sent: two chests of seven, and a visitor until it has walked out of sight.
assert sorted(set(re.findall(r"chest at (\d+)", watcher))) == ["44", "76"], watcher
assert abs(received[-1] - GATE - SIGHT) < SIGHT / 3, received
assert "leave: chest at 124" in walker and "meet: chest at 124" not in walker, walker

# A bag is private.
assert re.search(r"visitor 1 .* with a bag", watcher) and "rest: player 1 has nothing" in watcher, watcher
assert not re.search(r"visitor 0 .* with a bag", watcher), watcher

# One who joins late finds what happened before.
assert "rest: chest at 44 holds 10 apple" in walker and "rest: chest at 44 holds 9 apple" in watcher, watcher
