"""Timers, in a running game and in a save."""

from inspector_client import CHECKOUT, Client


def test_a_save_shows_its_timers(processes):
    file = Client(processes, CHECKOUT / "tests/runtime/timers/timers.save")
    entity = file("entity", entity="#1")
    assert entity["timeLeft"] == {"Haste": 3}
    (ripen,) = file("timers")
    assert (ripen["name"], ripen["count"]) == ("Ripen", 1)
    assert ripen["soonest"] == [{"timeLeft": 2, "value": {"crop": entity["handle"], "number": 5}}]
