"""Runs an example's programs for its test."""

import atexit
import re
import subprocess
import threading

MOST_SECONDS = 120


class Process:
    """A program that is killed if it outlasts the test, or its time."""

    def __init__(self, *command: object) -> None:
        self.output = ""
        self.child = subprocess.Popen(
            [str(word) for word in command],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        atexit.register(self.child.kill)
        watchdog = threading.Timer(MOST_SECONDS, self.child.kill)
        watchdog.daemon = True
        watchdog.start()

    def read_until(self, pattern: str) -> re.Match[str]:
        assert self.child.stdout
        for line in self.child.stdout:
            self.output += line
            if found := re.search(pattern, line):
                return found
        raise AssertionError(f"{self.child.args!r} never printed {pattern!r}:\n{self.output}")

    def finish(self, status: int = 0) -> str:
        """Waits for its end, and returns all that it has printed."""
        assert self.child.stdout
        self.output += self.child.stdout.read()
        assert self.child.wait() == status, f"{self.child.args!r}: {self.child.returncode}\n{self.output}"
        return self.output
