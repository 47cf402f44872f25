"""What a mod declares comes after the game's hidden columns and families."""

import json

import pytest
from inspector_client import ANN, BOB, Puppet


@pytest.fixture
def game(shared_server, puppet_command, scene):
    started, client = shared_server
    puppet = Puppet(client, started.start(*puppet_command, 200, scene, WEFT_TEST_MOD="rage"))
    yield puppet
    puppet.quit()


def test_a_mods_data_is_shown_set_and_found(game):
    assert "hidden" not in json.dumps(game("schema"))
    game("edit", op="add", entity=BOB, name="Rage")
    assert game.values(BOB)["Rage"] == {"level": 3}
    game.set(BOB, "Rage.level", 9)
    game("edit", op="add", entity=ANN, name="Rage")
    assert game.labels(filters=[{"path": "Rage.level", "op": ">", "value": "5"}]) == [BOB]


def test_a_mods_data_is_in_a_dump(processes, puppet_command, scene, tmp_path):
    save = tmp_path / "modded.save"
    assert processes.start(*puppet_command, 10, scene, save, WEFT_TEST_MOD="rage").wait() == 0
    assert json.loads(processes.weft("dump", save).stdout)["singletons"]["Fury"] == {"level": 3}
