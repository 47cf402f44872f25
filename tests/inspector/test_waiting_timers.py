"""Timers, in a running game and in a save."""

from inspector_client import ANN, CHECKOUT, Client


def test_a_game_shows_its_timers_as_they_run(game):
    game.order("light", ANN)
    game.report()
    assert game("entity", entity=ANN)["timeLeft"] == {"Glow": 2}
    (flare,) = game("timers")
    assert (flare["name"], flare["count"]) == ("Flare", 3)
    assert [timer["timeLeft"] for timer in flare["soonest"]] == [1, 2, 3]
    game.step(6)
    assert 1 < game("entity", entity=ANN)["timeLeft"]["Glow"] < 2


def test_a_save_shows_its_timers(processes):
    file = Client(processes, CHECKOUT / "tests/runtime/timers/timers.save")
    entity = file("entity", entity="#1")
    assert entity["timeLeft"] == {"Haste": 3}
    (ripen,) = file("timers")
    assert (ripen["name"], ripen["count"]) == ("Ripen", 1)
    assert ripen["soonest"] == [{"timeLeft": 2, "value": {"crop": entity["handle"], "number": 5}}]
