"""Two players and a spectator, as processes on loopback with delay and loss; and then their replay."""

import re
import sys

from processes import Process

GAME = sys.argv[1]
FRAME = r"frame (\d+) has the hash (\w+)"
OPTIONS = ("--delay", 80, "--loss", 10, "--headless", 80)

host = Process(GAME, "--host", ":0", "--record", "check.replay", *OPTIONS)
address = host.read_until(r"hosting at (127\.0\.0\.1:\d+)")[1]
spectator = Process(GAME, "--watch", address, *OPTIONS)
spectator.read_until("calling")  # or the match might be over before it has started up
guest = Process(GAME, "--join", address, *OPTIONS)
first, second, watched = host.finish(), guest.finish(), spectator.finish()

assert re.findall(FRAME, first) == re.findall(FRAME, second) != [], (first, second)
assert "watching from frame" in watched, watched
for output in first, second:
    assert int(re.findall(r"rollbacks (\d+)", output)[0]) > 0, output
    assert "novas heard 1\n" in output, output

# A spectator that is catching up may pass over the frame. A replay that differs ends with a failure.
for frame, digest in set(re.findall(FRAME, first + watched)):
    replayed = Process(GAME, "--replay", "check.replay", "--headless", frame).finish()
    assert re.findall(FRAME, replayed) == [(frame, digest)], (first, watched, replayed)
    assert int(re.findall(r"and checked (\d+)", replayed)[0]) > int(frame), replayed
