"""A user's project that is built for hot reload, and programs that run while it is edited."""

import http.client
import json
import os
import queue
import re
import shutil
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

HERE = Path(__file__).resolve().parent
CHECKOUT = HERE.parent.parent
WEFT = [sys.executable, CHECKOUT / "cmake" / "run_weft.py"]
PATIENCE = 120  # seconds; only a failing test waits this long


def run(*command, succeeds=True, **options):
    result = subprocess.run(
        command, text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, timeout=10 * PATIENCE, **options
    )
    assert (result.returncode == 0) == succeeds, result.stdout
    return result.stdout


class Process:
    """A running program, with its output and errors as one stream of lines."""

    def __init__(self, *command, patience=PATIENCE, **options):
        self._patience = patience
        self.popen = subprocess.Popen(
            command,
            text=True,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            **options,
        )
        self._lines = queue.SimpleQueue()
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self):
        with self.popen.stdout as lines:
            for line in lines:
                self._lines.put(line)
        self._lines.put(None)

    def read_until(self, text):
        """All lines up to the next that holds the text."""
        lines = []
        deadline = time.monotonic() + self._patience
        while not lines or text not in lines[-1]:
            try:
                line = self._lines.get(timeout=max(0, deadline - time.monotonic()))
            except queue.Empty:
                line = None
            assert line is not None, f"no '{text}' in:\n{''.join(lines[-40:])}"
            lines.append(line)
        return lines

    def read_rest(self):
        return "".join(iter(lambda: self._lines.get(timeout=self._patience), None))

    def end(self, signal_number=None):
        """Returns the exit status."""
        if signal_number:
            self.popen.send_signal(signal_number)
        self.popen.stdin.close()
        return self.popen.wait(PATIENCE)


class Game(Process):
    """project/main.c, after a frame. `state` is of the latest, and `messages` came before it."""

    def __init__(self, *command, **options):
        super().__init__(*command, **options)
        self._read_frame()

    def _read_frame(self):
        *before, line = self.read_until("frame=")
        self.messages = "".join(before)
        pairs = (pair.split("=") for pair in line.strip().split("|"))
        self.state = {name: int(value) if value.isdigit() else value for name, value in pairs}

    def step(self):
        self.popen.stdin.write("\n")
        self.popen.stdin.flush()
        self._read_frame()
        return self.state

    def shows(self, **expected):
        assert {name: self.state[name] for name in expected} == expected, self.messages


class Page:
    """Stands in for the page of the `weft inspect` that prints its address in that process."""

    def __init__(self, process):
        address = process.read_until("#token=")[-1]
        self._port, self._token = re.search(r":(\d+)/#token=(\w+)", address).groups()

    def ask(self, endpoint, /, **arguments):
        connection = http.client.HTTPConnection("127.0.0.1", int(self._port))
        connection.request(
            "POST", f"/api/{endpoint}", json.dumps(arguments), {"Authorization": f"Bearer {self._token}"}
        )
        return json.loads(connection.getresponse().read())


def until(condition):
    """Returns what the condition gives, once that is true."""
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.05)
    return result


class Project:
    """A copy of project/, with the SDL example inside unless it is for Windows. Its paths hold spaces."""

    def __init__(self, parent, windows):
        self.source, self.binary = parent / "my gäme", parent / "my gäme" / "my build"
        self.runner = ["wine"] if windows else []
        self.executable = self.binary / ("game.exe" if windows else "game")
        self.code = Path(f"{self.executable}.code")
        self.copies = Path(f"{self.executable}.loaded")
        self._originals = {}
        self._processes = []
        shutil.copytree(HERE / "project", self.source)
        shutil.copytree(CHECKOUT / "examples" / "reloading", self.source / "example")
        options = [
            f"-DWeft_DIR={CHECKOUT / 'cmake'}",
            f"-DWEFT_PYTHON={sys.executable}",
            "-DWEFT_HOT_RELOAD=ON",
        ]
        if windows:
            toolchain = CHECKOUT / "cmake/toolchains/mingw64.cmake"
            options += ["--toolchain", toolchain, "-DCMAKE_CXX_COMPILER=x86_64-w64-mingw32-g++"]
        else:
            options += ["-DWITH_EXAMPLE=ON"]
        run(
            "cmake", "-S", self.source, "-B", self.binary, "-G", "Ninja", "-DCMAKE_BUILD_TYPE=Debug", *options
        )

    def build(self, *targets, **options):
        """By default, the game alone."""
        targets = targets or ("game", "game_code")
        return run("cmake", "--build", self.binary, "--parallel", "2", "--target", *targets, **options)

    def write(self, name, text):
        # File times are coarser than the clock, and a build tool takes an equal time for no change.
        time.sleep(0.02)
        self._originals.setdefault(name, (self.source / name).read_text())
        (self.source / name).write_text(text)

    def edit(self, name, old, new):
        text = (self.source / name).read_text()
        assert old in text
        self.write(name, text.replace(old, new))

    def start(self, *command, kind=Process, **options):
        self._processes.append(kind(*command, **options))
        return self._processes[-1]

    def play(self):
        return self.start(*self.runner, self.executable, kind=Game)

    def watch(self, *arguments):
        watcher = self.start(*WEFT, "watch", self.binary, *arguments)
        watcher.read_until("weft: built")
        return watcher

    def reset(self):
        """Ends what was started, and undoes the edits."""
        while self._processes:
            process = self._processes.pop()
            if process.popen.poll() is None:
                process.end(signal.SIGKILL)
        for name, text in self._originals.items():
            self.write(name, text)
        self._originals.clear()


def wine_environment(prefix):
    overrides = "mscoree,mshtml,winemenubuilder.exe="
    return {
        "WINEPREFIX": os.fspath(prefix),
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": overrides,
        "LC_ALL": "C.UTF-8",
    }
