"""A server's bytes, by client and by what they hold."""

from inspector_client import Client, until


def test_bytes_are_counted_for_each_client_and_component(processes, programs):
    processes.start(programs / "inspector_host")
    game = Client(processes)
    game.state("connected")
    assert game("status")["game"]["networked"]
    until(
        lambda: [machine["sent"]["total"] > 50_000 for machine in game("traffic")["machines"]] == [True] * 2
    )
    other, owner = game("traffic")["machines"]
    assert (other["player"], owner["player"]) == (0, 2)
    assert set(other["items"]) == {"Noise", "Name", "Owner", "Clock", "Bell"}
    assert set(owner["items"]) == {*other["items"], "Gold"}
    for machine in (other, owner):
        items, sent = machine["items"], machine["sent"]
        # Fifty random numbers of four bytes, sixty times a second.
        assert 50 * 4 * 60 <= items["Noise"]["rate"] <= 50 * 5 * 60
        assert items["Name"]["rate"] == 0
        assert 0.7 * sent["total"] < sum(item["total"] for item in items.values()) < sent["total"]
        assert 0 < machine["received"]["rate"] < sent["rate"] / 4
        assert machine["loss"] == machine["dropped"] == 0


def test_a_game_with_no_network_has_no_traffic(game):
    assert not game("status")["game"]["networked"]
    assert game("traffic") == {"machines": []}
