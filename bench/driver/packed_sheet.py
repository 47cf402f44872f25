"""The sheet that `weft pack` is measured on, for bench/packing/tables.yaml."""

import csv
import time
from pathlib import Path

_HEADER = "key", "title", "price", "weight", "rarity", "burns", "burns_to", "size.x", "size.y", "levels"


def write(path: Path, rows: int) -> None:
    """Most cells differ from those above them, and some are empty."""
    with path.open("w", encoding="utf-8-sig", newline="") as stream:
        writer = csv.writer(stream)
        writer.writerow(_HEADER)
        for n in range(rows):
            burns, rarity = n % 3 == 0, ("common", "rare", "unique", "")[n % 4]
            product = f"item_{n * 7 % rows}" if burns else ""
            levels = f"{n % 50}, {n % 70}" if n % 5 == 0 else ""
            named = f"item_{n}", f"Item {n}, fine"
            writer.writerow(
                (*named, n * 13, n / 4, rarity, str(burns).upper(), product, n % 9, n % 11, levels)
            )


def seconds_to_read(path: Path) -> float:
    """With Python's csv alone, which converts and checks nothing."""
    start = time.perf_counter()
    with path.open(encoding="utf-8-sig", newline="") as stream:
        for _ in csv.reader(stream):
            pass
    return time.perf_counter() - start
