"""WebAssembly from Emscripten, in Node and in Chromium."""

import functools
import http.server
import os
import queue
import shutil
import subprocess
import threading

import pytest
from probe import PROBE, STRICT, build_with_cmake, build_with_one_command, play, report
from user_project import CHECKOUT, STARTER_OUTPUT, environment, run

# Debian's emcc looks for its modules only where Debian's own Node does.
MODULES = {"NODE_PATH": "/usr/share/nodejs"}
# With fetch, this Emscripten takes the path of its .wasm file for a URL.
NODE = ["node", "--no-experimental-fetch"]
CHROMIUM = [
    "chromium",
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    *(["--no-sandbox"] if os.geteuid() == 0 else []),
]


class Handler(http.server.SimpleHTTPRequestHandler):
    def end_headers(self):
        """A page gets threads only with these."""
        self.send_header("Cross-Origin-Opener-Policy", "same-origin")
        self.send_header("Cross-Origin-Embedder-Policy", "require-corp")
        super().end_headers()

    def do_POST(self):
        self.server.results.put(self.rfile.read(int(self.headers["Content-Length"])).decode())
        self.send_response(204)
        self.end_headers()


def play_in_chromium(directory, program, profile):
    (directory / "index.html").write_text((PROBE / "page.html").read_text().replace("PROGRAM", program))
    handler = functools.partial(Handler, directory=directory)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        server.results = queue.Queue()
        threading.Thread(target=server.serve_forever, daemon=True).start()
        command = [*CHROMIUM, f"--user-data-dir={profile}", f"http://127.0.0.1:{server.server_port}/"]
        with subprocess.Popen(command) as browser:
            try:
                return server.results.get(timeout=120)
            except queue.Empty:
                pytest.fail("the page hangs")
            finally:
                browser.terminate()
                server.shutdown()


def test_a_new_project_finds_weft_and_asks_for_no_threads(tmp_path):
    run(CHECKOUT / "cmake/run_weft.py", "new", tmp_path)
    run("emcmake", "cmake", "-B", "build", "-G", "Ninja", cwd=tmp_path, env=environment() | MODULES)
    assert "-pthread" not in (tmp_path / "build/build.ninja").read_text()


def test_game_main_leaves_its_frames_to_the_browser(tmp_path):
    for command in ["new", "."], ["runtime", "--out", "."], ["generate", "game.yaml", "--out", "."]:
        run(CHECKOUT / "cmake/run_weft.py", *command, cwd=tmp_path)
    (tmp_path / "note.js").write_text('Module.postRun = () => out("main has returned");')
    sources = [*tmp_path.glob("*.c"), *tmp_path.glob("src/*.c")]
    options = [*STRICT.split(), "-O0", "-Iinclude", "-sEXIT_RUNTIME", "--pre-js", "note.js", "-o", "game.js"]
    run("emcc", *options, *sources, cwd=tmp_path, env=environment() | MODULES)
    assert (
        play_in_chromium(tmp_path, "game.js", tmp_path / "profile") == f"main has returned\n{STARTER_OUTPUT}"
    )


def test_with_no_threads(tmp_path):
    command = ["emcc", *STRICT.split(), "-sEXIT_RUNTIME", "-o", "probe.js"]
    build_with_one_command(tmp_path, *command, **MODULES)
    assert play(tmp_path, *NODE, "probe.js") == report(threads=False)
    assert play_in_chromium(tmp_path, "probe.js", tmp_path / "profile") == report(threads=False)


def test_a_replay_from_another_machine_agrees_in_each_frame(tmp_path):
    build_with_cmake(tmp_path, cmake=["emcmake", "cmake"], targets=["verify_replay"], **MODULES)
    shutil.copy(CHECKOUT / "tests/runtime/replays/format1.replay", tmp_path)
    assert play(tmp_path, *NODE, "verify_replay.js") == "agrees up to frame 399\n"


def test_with_threads_from_a_pool_or_started_late(tmp_path):
    programs = ["probe", "probe_pool"]
    flags = f"{STRICT} -pthread"
    build_with_cmake(tmp_path, cmake=["emcmake", "cmake"], flags=flags, targets=programs, **MODULES)
    for program in programs:
        # Emscripten warns of each thread that it has no pool for.
        assert play(tmp_path, "sh", "-c", '"$@" 2>warnings', "-", *NODE, f"{program}.js") == report()
        assert play_in_chromium(tmp_path, f"{program}.js", tmp_path / program) == report()
