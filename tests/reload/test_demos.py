"""scripts/demo as the README gives it, with the arcade in a real window."""

import contextlib
import os
import re
import shutil
import signal

import pytest
from live import CHECKOUT, PATIENCE, Page, Process, run, until


@pytest.fixture
def demo(tmp_path):
    """Starts it in a group of its own, as a shell would. It builds the game first."""
    started = []

    def start(*arguments, checkout=CHECKOUT, **variables):
        own = {"WEFT_INSPECTOR_DIR": str(tmp_path / "games"), "XDG_DATA_HOME": str(tmp_path)}
        environment = os.environ | own | {"SDL_AUDIODRIVER": "dummy"} | variables
        command = checkout / "scripts/demo", *arguments
        started.append(
            Process(*command, patience=10 * PATIENCE, cwd=tmp_path, env=environment, start_new_session=True)
        )
        return started[-1]

    yield start
    for process in started:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(process.popen.pid, signal.SIGKILL)


def interrupt(process):
    """As Ctrl+C does. Its output ends only when all that it has started has gone too."""
    os.killpg(process.popen.pid, signal.SIGINT)
    process.read_rest()


def test_inspect_keeps_its_page_for_the_next_game(demo, display):
    process = demo("inspect", "--no-browser")
    ask = Page(process).ask
    first = until(lambda: ask("status")["game"])

    def first_with(name):
        return until(lambda: ask("table", all=[name], columns=[], first=0, count=1)["rows"])[0]["handle"]

    turret = first_with("Turret")
    assert "Orbit" in ask("entity", entity=turret)["values"]
    ask("edit", op="remove", entity=turret, name="Orbit")
    assert "Orbit" not in ask("entity", entity=turret)["values"]
    wave = ask("singletons")["Run"]["wave"]
    ask("edit", op="set", entity=first_with("Plan"), path="Plan.seconds", value=0)
    until(lambda: ask("singletons")["Run"]["wave"] > wave)  # which spreads the turrets anew

    ask("edit", op="set", entity=None, path="Session.over", value=True)
    process.read_until("Press Enter")
    until(lambda: ask("status")["state"] == "disconnected")
    print(file=process.popen.stdin, flush=True)
    assert until(lambda: ask("status")["game"])["id"] != first["id"]
    interrupt(process)


def test_duo_starts_two_players_who_agree_and_leaves_their_replay(demo):
    process = demo("duo", "--delay", "50", "--loss", "5", "--headless", "60")
    hashes = re.findall(r"frame 60 has the hash (\w+)", process.read_rest())
    assert process.end() == 0
    assert hashes == hashes[:1] * 2 != []

    process = demo("duo", "--replay", "duo.replay", "--headless", "60")
    assert f"frame 60 has the hash {hashes[0]}" in process.read_rest()
    assert process.end() == 0


def test_reload_takes_up_an_edit(demo, display, tmp_path):
    copy = tmp_path / "checkout"
    for name in run("git", "ls-files", "-z", cwd=CHECKOUT).split("\0")[:-1]:
        (copy / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(CHECKOUT / name, copy / name)
    process = demo("reload", checkout=copy, WEFT_BUILD_DIR=str(copy / "build"))
    process.read_until("waiting for a change")

    source = copy / "examples/arcade/game/waves.c"
    greeting = 'if (it.run->step++ % 8 == 0) { puts("edited"); fflush(stdout); }'
    source.write_text("#include <stdio.h>\n" + source.read_text().replace("it.run->step++;", greeting))
    process.read_until("weft: reloaded")
    process.read_until("edited")
    interrupt(process)
