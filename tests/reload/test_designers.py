"""examples/market, as Tiled draws it, and as a designer edits it while it runs under `weft watch`."""

import os
import re
import shutil
import signal
import sys
import time

import pytest
from live import CHECKOUT, WEFT, Process, run

LISTS = """
cmake_minimum_required(VERSION 3.21)
project(market LANGUAGES C)
find_package(Weft REQUIRED)
weft_add_library(market_game SCHEMA game.yaml)
add_executable(market main.c draw.c)
target_link_libraries(market PRIVATE market_game)
weft_add_scenes(market ECS market_game SCENES rules.scene.yaml square.scene.yaml)
configure_file(tiles.ppm tiles.ppm COPYONLY)
"""


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    source = tmp_path_factory.mktemp("designers") / "my market"
    shutil.copytree(CHECKOUT / "examples/market", source)
    (source / "CMakeLists.txt").write_text(LISTS)
    options = f"-DWeft_DIR={CHECKOUT / 'cmake'}", f"-DWEFT_PYTHON={sys.executable}"
    run("cmake", "-B", "build", "-G", "Ninja", *options, cwd=source)
    run("cmake", "--build", "build", "--parallel", "2", cwd=source)
    return source


class Market:
    def __init__(self, source):
        self.source = source
        self.originals = {}
        self.watcher = Process(*WEFT, "watch", source / "build")
        self.game = Process(source / "build/market", cwd=source / "build")

    def edit(self, name, old, new):
        """Gives what the build printed."""
        text = (self.source / name).read_text()
        assert old in text
        self.originals.setdefault(name, text)
        time.sleep(0.02)  # file times are coarser than the clock
        (self.source / name).write_text(text.replace(old, new))
        printed = "".join(self.watcher.read_until("waiting for a change"))
        assert "Packing" in printed
        assert not re.search("Building|Linking", printed)
        return printed

    def do(self, command):
        self.game.popen.stdin.write(f"{command}\n")
        self.game.popen.stdin.flush()
        *lines, last = self.game.read_until(f"{command}: ")
        assert last == f"{command}: done\n", lines
        return "".join(lines)

    def looks_as_in_tiled(self):
        self.do("draw")
        environment = os.environ | {"QT_QPA_PLATFORM": "offscreen"}
        run(
            "tmxrasterizer",
            "--no-smoothing",
            "square.tmx",
            "build/tiled.ppm",
            cwd=self.source,
            env=environment,
        )
        return (self.source / "build/square.ppm").read_bytes() == (
            self.source / "build/tiled.ppm"
        ).read_bytes()


@pytest.fixture
def market(source):
    market = Market(source)
    try:
        market.watcher.read_until("weft: built")
        yield market
    finally:
        market.watcher.end(signal.SIGINT)
        market.game.end()
        for name, text in market.originals.items():
            (source / name).write_text(text)


def test_the_picture_is_tileds_pixel_for_pixel_with_all_eight_flips(market):
    flags = re.search(r'name="flags".*?csv">\n(.*?)\n', (market.source / "square.tmx").read_text(), re.S)[1]
    assert {int(cell) >> 29 for cell in flags.split(",") if cell not in ("", "0")} == set(range(8))
    assert market.looks_as_in_tiled()
    market.edit("tiles.tsx", 'margin="1"', 'margin="0"')
    assert market.looks_as_in_tiled()


def test_a_price_changes_and_a_chest_moves_in_the_running_game(market):
    assert "At 34, 28: 4 x Coil of rope for 12\n" in market.do("look")
    market.edit("items.csv", "rope,12", "rope,15")
    assert "At 34, 28: 4 x Coil of rope for 15\n" in market.do("look")
    market.edit("square.tmx", 'x="30" y="32"', 'x="46" y="40"')
    assert "At 50, 36: 4 x Coil of rope for 15\n" in market.do("look")
    assert market.looks_as_in_tiled()


def test_a_slip_is_named_and_the_old_data_stays(market):
    before = market.do("look")
    printed = market.edit("items.csv", "rope,12", "rope,l2")
    assert re.search(r"items\.csv:3:\d+: error: .*row 3.*column.*price", printed), printed
    assert market.do("look") == before
    market.edit("items.csv", "rope,l2", "rope,12")
    printed = market.edit("square.tmx", 'value="rope"', 'value="roap"')
    assert re.search(r"square\.tmx:\d+:\d+: error: property 'sells' of object 2: .*'roap'", printed), printed
    assert market.do("look") == before
    market.edit("square.tmx", 'value="roap"', 'value="lamp"')
    assert "4 x Brass lamp" in market.do("look")


def test_an_old_save_loads_after_rows_are_reordered_added_and_renamed(market):
    before = market.do("look")
    market.do("save")
    market.edit("square.tmx", 'value="rope"', 'value="apple"')
    rows = (
        "key,title,price,renamed_from\nfig,Fig,5\ncord,Cord,13,rope\nlamp,Brass lamp,40\napple,Red apple,3\n"
    )
    market.edit("items.csv", (market.source / "items.csv").read_text(), rows)
    after = before.replace("Coil of rope for 12", "Cord for 13")
    assert after != before
    assert run("./market", "load", "look", cwd=market.source / "build") == after
    market.do("load")
    assert market.do("look") == after


def test_the_project_has_the_present_prefabs_and_items(source):
    before = (source / "market.tiled-project").read_text()
    run(*WEFT, "tiled-types", "game.yaml", "square.scene.yaml", "market.tiled-project", cwd=source)
    assert (source / "market.tiled-project").read_text() == before
