"""Runs the command that is its arguments, which is session.c, and checks the table and the traces."""

import json
import re
import subprocess
import sys
import tempfile
import unittest
from decimal import Decimal
from itertools import pairwise
from pathlib import Path

ODD_NAME = '"quoted" \\ %s%n\n\t\x01 café'
VISITS = {
    "Weigh": 9,
    "Stack": 9,
    "Hear": 0,
    "Meddle": 3,
    "Twirl": 57000,
    "Idle": 0,
    ODD_NAME: 9,
    "(unnamed)": 9,
}
ROW = re.compile(r" *(\d+) +(\d+) +(\d+\.\d{3}) +(\d+\.\d{3})  (.*)")


class Output(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        with tempfile.TemporaryDirectory() as folder:
            printed = subprocess.run(sys.argv[1:], cwd=folder, check=True, stdout=subprocess.PIPE).stdout
            cls.traces = {
                path.stem: json.loads(path.read_bytes(), parse_float=Decimal)["traceEvents"]
                for path in Path(folder).glob("*.json")
            }
        cls.rows = [ROW.fullmatch(line).groups() for line in printed.decode().splitlines()[1:]]

    def slices(self, trace="frames"):
        return [event for event in self.traces[trace] if event["ph"] == "X"]

    def test_the_table_has_one_line_per_system_with_its_counts(self):
        self.assertEqual(
            [(name, int(calls), int(visits)) for calls, visits, _, _, name in self.rows],
            [(re.sub("[\0-\x1f]", " ", name), 0 if name == "Idle" else 3, n) for name, n in VISITS.items()],
        )

    def test_the_trace_names_each_system_exactly_and_adds_up_to_the_table(self):
        for (name, visits), (_, _, total_ms, call_us, _) in zip(VISITS.items(), self.rows, strict=True):
            own = [s for s in self.slices() if s["name"].removesuffix(" (sort)") == name]
            self.assertEqual(sum(s["args"]["visits"] for s in own), visits)
            total_us = sum(s["dur"] for s in own)
            self.assertEqual(Decimal(total_ms) * 1000, int(total_us))
            self.assertEqual(Decimal(call_us) * 1000, total_us * 1000 // 3)

    def test_sorting_has_slices_of_its_own(self):
        self.assertEqual([s["name"] for s in self.slices() if s["cat"] == "sort"], ["Stack (sort)"] * 3)

    def test_each_thread_has_a_named_lane(self):
        lanes = {e["tid"]: e["args"]["name"] for e in self.traces["frames"] if e["name"] == "thread_name"}
        self.assertEqual(sorted(lanes.values()), ["caller", "worker 1"])
        self.assertEqual({s["name"] for s in self.slices() if lanes[s["tid"]] == "worker 1"}, {"Twirl"})

    def test_time_starts_at_zero_and_slices_of_one_lane_never_overlap(self):
        self.assertEqual(min(s["ts"] for s in self.slices()), 0)
        for lane in {s["tid"] for s in self.slices()}:
            for earlier, later in pairwise(s for s in self.slices() if s["tid"] == lane):
                self.assertLessEqual(earlier["ts"] + earlier["dur"], later["ts"])

    def test_a_trace_with_nothing_recorded_is_valid_and_empty(self):
        self.assertEqual(self.slices("never"), [])
        self.assertEqual(self.slices("reset"), [])

    def test_a_trace_starts_afresh_after_a_reset(self):
        self.assertEqual([s["name"] for s in self.slices("resumed")], ["Idle"])

    def test_a_full_trace_keeps_the_latest_slices_in_order(self):
        self.assertEqual([s["args"]["visits"] for s in self.slices("latest")], [10, 11, 12, 13])


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
