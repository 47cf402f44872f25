"""Finding games, losing them, and keeping others out."""

import asyncio
import json
import socket
import stat

from inspector_client import ANN, Client, Puppet, until

from weft.inspector.arguments import Arguments
from weft.inspector.sessions import GameSession


def game_file(processes):
    return until(
        lambda: next((path for path in processes.directory.glob("*.game") if path.read_text()), None)
    )


def test_it_waits_for_a_game_and_follows_a_restart(processes, start_game):
    client = Client(processes)
    assert client("status")["state"] == "waiting"
    assert client.fails("counts")[0] == "no-game"
    first = start_game(150)
    assert client.state("connected")["run"] == 1
    # Wine can leave the socket open if a program is killed in the middle of a call on it.
    Puppet(client, first).order("stall_ms", 60_000)
    until(lambda: not client("status")["game"]["responding"])
    first.kill()
    client.state("disconnected")
    until(lambda: not list(processes.directory.iterdir()))
    second = Puppet(client, start_game(160))
    assert (client("status")["run"], client("status")["game"]["entities"]) == (2, 160)
    second.quit()
    assert not list(processes.directory.iterdir())


def test_the_user_chooses_between_games_and_each_keeps_its_recording(processes, start_game):
    client = Client(processes)
    start_game(150)
    first = client.state("connected")["game"]["id"]
    client("pause", paused=True)
    client("record", on=True, budget=1 << 24)
    start_game(160)
    (second,) = until(lambda: {game["id"] for game in client("status")["games"]} - {first})
    for chosen, entities in ((second, 160), (first, 150)):
        client("attach", id=chosen)
        game = until(lambda id_=chosen: (game := client("status")["game"]) and game["id"] == id_ and game)
        assert (game["entities"], game["paused"]) == (entities, chosen == first)
        assert (game["recording"]["first"] is not None) == (chosen == first)


def test_a_game_that_stands_still_is_reported_and_comes_back(game):
    game.order("stall_ms", 2500)
    until(lambda: not game("status")["game"]["responding"])
    until(lambda: game("status")["game"]["responding"])


def test_a_reload_keeps_the_connection_and_brings_the_new_schema(game):
    before = game("status")
    game("record", on=True, budget=1 << 24)
    game.step(2)
    game.order("reload")
    after = until(lambda: (status := game("status"))["schemaVersion"] > before["schemaVersion"] and status)
    assert (after["run"], after["game"]["paused"], after["game"]["recording"]["first"]) == (
        before["run"],
        True,
        None,
    )
    assert [(it["name"], it["doc"]) for it in game("schema")["components"]] == [
        ("Mana", "New in this build.")
    ]
    assert game.values("#1") == {"Mana": {"points": 7}}
    game.request("POST", "/api/edit", json.dumps({"op": "destroy", "entity": "#1"}))
    game.process.wait(60)


def test_only_the_user_can_read_the_games_token(processes, start_game, puppet_command):
    start_game()
    # Wine gives the user's group whatever it gives the user.
    others = 0o007 if puppet_command[0] == "wine" else 0o077
    assert stat.S_IMODE(game_file(processes).stat().st_mode) & others == 0


def test_strangers_at_the_games_port_get_nothing_and_block_nothing(processes, start_game):
    start_game()
    address = "127.0.0.1", int(game_file(processes).read_text().split()[0])
    with socket.create_connection(address, 30) as silent, socket.create_connection(address, 30) as guesser:
        guesser.sendall(b"0" * 32)
        Client(processes).state("connected")
        assert silent.recv(1) == guesser.recv(1) == b""


def test_a_program_that_lacks_the_tokens_other_half_is_not_trusted(processes):
    with socket.create_server(("127.0.0.1", 0)) as impostor:
        processes.directory.mkdir()
        (processes.directory / "a.game").write_text(f"{impostor.getsockname()[1]}\n{'a' * 64}\nold game\n")
        client = Client(processes)
        impostor.settimeout(30)
        impostor.accept()[0].close()  # the probe
        with impostor.accept()[0] as peer:
            peer.sendall(b"b" * 32 + b"\1\0\0\0")
            assert "is not that game" in until(lambda: client("status")["problem"])
        assert client("status")["state"] == "waiting"


def test_the_server_answers_only_its_own_page(game):
    before, port = game.hash(), game.address.port
    destroy = json.dumps({"op": "destroy", "entity": ANN})
    assert game.address.hostname == "127.0.0.1"
    for headers in (
        {"Authorization": None},
        {"Authorization": f"Bearer {game.token[:-1]}"},
        {"Authorization": "Bearer é"},
        {"Host": f"other.example:{port}"},
        {"Host": f"other.example:{port}", "Origin": f"http://other.example:{port}"},
        {"Origin": f"http://127.0.0.1:{port + 1}"},
        {"Origin": "null"},
    ):
        assert game.request("POST", "/api/edit", destroy, **headers).status == 403, headers
    for method in ("GET", "HEAD", "OPTIONS", "PUT"):
        response = game.request(method, "/api/edit", destroy)
        assert response.status in (404, 405) and "Access-Control-Allow-Origin" not in response.headers
    assert game.hash() == before
    assert game.request("POST", "/api/edit", destroy, Origin=f"http://127.0.0.1:{port}").status == 200


def test_the_server_serves_the_pages_files_and_no_other(shared_server):
    _, client = shared_server
    script = client.request("GET", "/api.js", Authorization=None)
    assert script.headers.get_content_type() == "text/javascript"
    assert "default-src 'self'" in script.headers["Content-Security-Policy"]
    assert client.token.encode() not in client.request("GET", "/").body
    assert client.request("GET", "/", Host="other.example").status == 403
    for path in ("/../server.py", "/%2e%2e/server.py"):
        assert client.request("GET", path).status == 404


def test_malformed_requests_get_a_message(game):
    for body in (b"", b"{", b"[]", b"\xff", b"[" * 100000, b" " * (9 << 20)):
        assert json.loads(game.request("POST", "/api/table", body).body)["code"] == "invalid"
    good = {
        "table": {
            "columns": ["Name"],
            "first": 0,
            "count": 1,
            "sort": "Name",
            "filters": [],
            "search": "a",
            "all": [],
            "family": "",
        },
        "map": {"x": "Position.x", "y": "Person.age", "limit": 1, "box": [0, 0, 1, 1]},
        "links": {"entity": ANN, "name": "Likes", "end": "targets", "first": 0, "count": 1},
        "plot": {"entity": ANN, "path": "Position.x"},
        "export": {"entities": [ANN], "trees": True},
        "edit": {"op": "set", "entity": ANN, "path": "Person.traits", "value": [], "target": None},
    }
    for endpoint, members in good.items():
        for name in members:
            for value in (
                None,
                -1,
                2**70,
                1.5,
                "",
                "\ud800",
                "#",
                "Likes.amount",
                "Person",
                [[]],
                ["#"],
                [{}],
                {},
            ):
                assert (
                    game.request("POST", f"/api/{endpoint}", json.dumps(members | {name: value})).status < 500
                ), (endpoint, name, value)


def test_the_browser_gets_an_address_that_works_once(processes, tmp_path):
    browser, seen = tmp_path / "browser", tmp_path / "seen"
    browser.write_text(f'#!/bin/sh\necho "$@" > {seen}.new; mv {seen}.new {seen}\n')
    browser.chmod(0o700)
    processes.environment["BROWSER"] = str(browser)
    client = Client(processes, options=[])
    until(seen.exists)
    page, ticket = seen.read_text().strip().split("#ticket=")
    assert page == f"http://127.0.0.1:{client.address.port}/" and ticket != client.token

    def post(endpoint, secret):
        return client.request("POST", f"/api/{endpoint}", "{}", Authorization=f"Bearer {secret}")

    assert post("status", ticket).status == post("ticket", "other").status == 403
    token = json.loads(post("ticket", ticket).body)["token"]
    assert post("status", token).status == 200
    assert post("ticket", ticket).status == post("status", token).status == 403
    assert client("status")["state"] == "waiting"


def test_games_that_are_slow_to_refuse_delay_no_other_and_are_removed(processes, start_game, monkeypatch):
    start_game()
    port = int(game_file(processes).read_text().split()[0])
    for index in range(10):
        (processes.directory / f"dead{index}.game").write_text(f"0\n{'a' * 64}\nold game\n")
    open_connection, may_refuse = asyncio.open_connection, asyncio.Event()

    async def as_on_windows(host, wanted):
        if wanted == port:
            return await open_connection(host, wanted)
        await may_refuse.wait()
        raise ConnectionRefusedError

    async def wait_for(session, condition):
        while not condition(await session.answer("status", Arguments({}))):
            await asyncio.sleep(0.01)

    async def attach():
        session = GameSession(processes.directory)
        running = asyncio.create_task(session.run())
        await wait_for(session, lambda status: status["state"] == "connected")
        may_refuse.set()
        await wait_for(session, lambda status: len(status["games"]) == 1)
        running.cancel()

    monkeypatch.setattr(asyncio, "open_connection", as_on_windows)
    asyncio.run(asyncio.wait_for(attach(), 9))


def test_without_the_extra_it_says_what_to_install(processes, tmp_path):
    (tmp_path / "sitecustomize.py").write_text("import sys; sys.modules['aiohttp'] = None")
    processes.environment["PYTHONPATH"] += f":{tmp_path}"
    result = processes.weft("inspect")
    assert result.returncode == 1 and "weft-ecs[inspect]" in result.stderr
