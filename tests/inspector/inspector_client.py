"""Stands in for the page."""

import contextlib
import http.client
import json
import os
import subprocess
import sys
import time
from pathlib import Path
from urllib.parse import urlsplit

CHECKOUT = Path(__file__).resolve().parents[2]
# Debian's `coverage run` saves nothing when it is terminated, and `auto_data` does.
MEASURED = """
import coverage, runpy
coverage.Coverage(auto_data=True).start()
runpy.run_module("weft", run_name="__main__")
"""
WEFT = [sys.executable, *(["-c", MEASURED] if "COVERAGE_RUN" in os.environ else ["-m", "weft"])]
ANN, HOE, BOB, HOUSE = "#11", "#12", "#13", "#1"


def until(condition):
    """Returns what the condition gives, once that is true."""
    deadline = time.monotonic() + 60
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.01)
    return result


def label(handle):
    return f"#{int(handle, 16) >> 24}"


class Processes:
    """They share one directory of games, and are stopped at the end."""

    def __init__(self, directory):
        self.directory = directory
        self.environment = os.environ | {
            "WEFT_INSPECTOR_DIR": str(directory),
            "PYTHONPATH": str(CHECKOUT / "codegen"),
        }
        self._started = []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for process in self._started:
            process.terminate()
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(1)
            process.kill()
            process.communicate()

    def start(self, *command, **variables):
        environment = self.environment | variables
        self._started.append(
            subprocess.Popen(list(map(str, command)), env=environment, stdout=subprocess.PIPE, text=True)
        )
        return self._started[-1]

    def weft(self, *arguments):
        return subprocess.run(
            [*WEFT, *map(str, arguments)], env=self.environment, capture_output=True, text=True, timeout=60
        )


class Client:
    def __init__(self, processes, *files, options=("--no-browser",)):
        self.server = processes.start(*WEFT, "inspect", *options, *files)
        self.address = urlsplit(self.server.stdout.readline().strip())
        self.token = self.address.fragment.removeprefix("token=")

    def request(self, method, path, body=None, **headers):
        connection = http.client.HTTPConnection("127.0.0.1", self.address.port, timeout=60)
        headers = {"Authorization": f"Bearer {self.token}"} | headers
        connection.request(
            method, path, body, {name: value for name, value in headers.items() if value is not None}
        )
        response = connection.getresponse()
        response.body = response.read()
        connection.close()
        return response

    def _ask(self, endpoint, members):
        response = self.request("POST", f"/api/{endpoint}", json.dumps(members))
        assert response.status != 500, response.body
        return response.status, json.loads(response.body, parse_constant=_not_json)

    def __call__(self, endpoint, /, **members):
        status, answer = self._ask(endpoint, members)
        assert status == 200, answer
        return answer

    def fails(self, endpoint, /, **members):
        """Returns the code and the message."""
        status, answer = self._ask(endpoint, members)
        assert status != 200, answer
        return answer["code"], answer["message"]

    def ready(self, endpoint, /, **members):
        return until(lambda: (answer := self(endpoint, **members))["ready"] and answer)

    def state(self, wanted):
        return until(lambda: (status := self("status"))["state"] == wanted and status)

    def rows(self, *columns, first=0, count=500, **query):
        return self.ready("table", columns=columns, first=first, count=count, **query)["rows"]

    def labels(self, **query):
        return [label(row["handle"]) for row in self.rows(**query)]

    def values(self, entity):
        return self("entity", entity=entity)["values"] if entity else self("singletons")


def _not_json(constant):
    raise AssertionError(f"{constant} is not JSON")


class Puppet(Client):
    """A client of tests/runtime/inspector/puppet.c."""

    def __init__(self, client, process):
        self.__dict__.update(client.__dict__)
        self.process = process
        self.state("connected")
        self("pause", paused=True)

    def set(self, entity, path, value, **more):
        self("edit", op="set", entity=entity, path=path, value=value, **more)

    def order(self, name, value=True):
        self.set(None, f"Orders.{name}", value)

    def report(self):
        """One that was made after all requests so far."""
        loops = self.values(None)["Report"]["loops"]
        return until(lambda: (report := self.values(None)["Report"])["loops"] > loops + 1 and report)

    def save(self, path):
        self.order("save_as", str(path))
        self.report()
        return path

    def hash(self):
        report = self.report()
        assert report["valid"]
        return report["hash"]

    def frame(self):
        return self("status")["game"]["frame"]

    def step(self, frames):
        goal = self("pause", paused=True)["frame"] + frames
        self("step", frames=frames)
        until(lambda: self.frame() == goal)

    def quit(self):
        """The game may go before it answers."""
        if self.process.poll() is None:
            self._ask("edit", {"op": "set", "entity": None, "path": "Orders.quit", "value": True})
        assert self.process.wait(60) == 0
        self.state("disconnected")
