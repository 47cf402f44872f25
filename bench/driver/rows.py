"""Every row: its table, how it is measured, at which sizes, and its targets."""

from __future__ import annotations

from dataclasses import dataclass, replace

from . import editing, probes
from .probes import Probe
from .targets import AtMost, Faster, Grows, Target, Within

SIZES = (2_000, 100_000, 1_000_000)
NO_SIZE = 1  # for a row that has no count of anything
MAIN_BUILD = "gcc-native"
OPTIMISED_BUILDS = (MAIN_BUILD, "clang-native", "gcc-O2", "clang-O2")
DEBUG_BUILD = "gcc-O0"


@dataclass(frozen=True)
class Row:
    name: str
    probe: Probe
    targets: tuple[Target, ...] = ()  # with -O3 -march=native, at the `judged` sizes
    sizes: tuple[int, ...] = ()  # empty: SIZES, or those asked for
    judged: range = range(100_000, 2**31)
    growth: Grows | None = None  # with -O3 -march=native, wherever a tenth of the size ran too
    builds: tuple[str, ...] = (MAIN_BUILD,)  # where it runs unless builds are asked for
    level_at_o2: bool = False  # must not be behind EnTT at plain -O2
    anywhere: tuple[Target, ...] = ()  # in every optimised build, at the `judged` sizes
    always: tuple[Target, ...] = ()  # in every optimised build, at every size
    at_o2: tuple[Target, ...] = ()  # at plain -O2, at every size
    large: tuple[Target, ...] = ()  # in place of `targets`, from a million up
    rounds: int = 0  # unless others are asked for; 0: the build's

    def targets_for(self, flag_set: str, size: int) -> tuple[Target, ...]:
        if flag_set == "O0":
            return (Faster(3),) if DEBUG_BUILD in self.builds else ()
        anywhere = self.always + (self.anywhere if size in self.judged else ())
        if flag_set != "native":
            anywhere += self.at_o2 if flag_set == "O2" else ()
            return anywhere + ((Faster(1),) if self.level_at_o2 else ())
        targets = self.large if self.large and size >= 1_000_000 else self.targets
        return anywhere + (targets if size in self.judged else ()) + ((self.growth,) if self.growth else ())


@dataclass(frozen=True)
class Table:
    title: str
    unit: str
    rows: tuple[Row, ...]


CHANGES = probes.times("changes")
ITERATION = probes.times("iteration")
FAMILIES = probes.times("families")
SMALL_GAME = probes.times("small_game")
STATE = probes.times("state")
STANDING = probes.times("standing")
RICH = probes.times("rich")
CONTENT = probes.times("content")
MIXED = probes.times("mixed")
BY_NAME = probes.times("by_name")
MODS = probes.times("mods")
PARTICLES = probes.times("particles")
CHAINS = probes.times("chains")
JOINS = probes.times("joins")
TREES = probes.times("trees")
LARGE = SIZES[1:]
DEEP_SIZES = (2_000, 20_000)
SCENE_SIZES = (1_000, 10_000, 100_000)
# Time per entity. Linear work would give 1 but for the caches, and quadratic work gives 10.
LINEAR = Grows(4)
LEVEL_WITH_FLECS = Faster(1, "flecs")
TWICE_FLECS = Faster(2, "flecs")
# The rows that are whole frames, and the target for their geometric mean, by flag set.
FRAMES = ("particles", "seven-systems", "state-flips", "small-game")
FRAMES_TARGETS = {"O2": Faster(2, "flecs"), "native": Faster(1.5, "flecs")}


def _only(size: int) -> range:
    return range(size, size + 1)


def _compared(name: str, probe: Probe, *targets: Target) -> Row:
    return Row(
        name, probe, targets, builds=OPTIMISED_BUILDS, level_at_o2=not name.startswith(("scattered", "holes"))
    )


def _each_build(name: str, probe: Probe, *targets: Target) -> Row:
    return Row(name, probe, targets, builds=OPTIMISED_BUILDS)


def _always(name: str, probe: Probe, *targets: Target) -> Row:
    return Row(name, probe, builds=OPTIMISED_BUILDS, always=targets)


def _pure(name: str, *targets: Target, large: tuple[Target, ...] = ()) -> Row:
    no_slower = (Within(1.1, "ordinary"),)
    return Row(name, ITERATION, targets, builds=OPTIMISED_BUILDS, anywhere=no_slower, large=large)


def _at(size: int, name: str, probe: Probe, *targets: Target) -> Row:
    return Row(name, probe, targets, sizes=(size,), judged=_only(size))


def _kib(count: int, _size: int) -> float:
    return count / 1024


def _per_entity(count: int, size: int) -> float:
    return count / size


SENT = probes.allocated("replication", _per_entity)


def _overhead(count: int, size: int) -> float:
    """A Mover has 16 bytes of components, and a bit each for Position, Velocity and its type."""
    return count / size - 16 - 3 / 8


MAIN_TABLE = Table(
    "Main comparison",
    "ns per entity; per member for the loops",
    (
        _compared("create", CHANGES, Faster(2.5)),
        _compared("destroy", CHANGES, Faster(4)),
        _compared("get", CHANGES, Faster(2)),
        _compared("add-remove", CHANGES, Faster(3)),
        _compared("churn", CHANGES, Faster(5)),
        _compared("dense", ITERATION, Within(1.15)),
        _compared("two-types", ITERATION, Within(1.25)),
        _compared("fragmented", ITERATION, Within(1.25)),
        _compared("scattered-90", ITERATION, Within(1.25, "entt-group")),
        _compared("scattered-50", ITERATION, Faster(2, "entt-view")),
        _compared("scattered-1", ITERATION, Faster(1.2, "entt-view")),
        Row(
            "small-game",
            SMALL_GAME,
            (Faster(2),),
            judged=_only(2_000),
            builds=OPTIMISED_BUILDS,
            level_at_o2=True,
            always=(LEVEL_WITH_FLECS,),
        ),
        Row(
            "seven-systems",
            probes.times("seven_systems"),
            (Faster(1.3), Within(1.1)),
            builds=(*OPTIMISED_BUILDS, DEBUG_BUILD),
            level_at_o2=True,
            always=(LEVEL_WITH_FLECS,),
        ),
    ),
)

TABLES = (
    MAIN_TABLE,
    Table(
        "Seven light systems",
        "ns per entity",
        (
            _always("particles", PARTICLES, LEVEL_WITH_FLECS),
            _always("particles-ordinary", PARTICLES),
            *(
                Row(f"chain-{size}", CHAINS, builds=OPTIMISED_BUILDS, at_o2=(Faster(2, "arrays"),))
                for size in (8, 12, 16)
            ),
        ),
    ),
    Table(
        "Queries across entities",
        "ns per item",
        (
            *(
                _always(f"via-{name}", JOINS, Faster(1, "loops"), Faster(2, "flecs"))
                for name in (
                    "join",
                    "join-rare",
                    "join-rare-still",
                    "up",
                    "up-still",
                    "reverse",
                    "reverse-none",
                )
            ),
        ),
    ),
    Table(
        "Single calls in a large schema",
        "ns per entity, event or tree of six",
        (
            _always("mixed-destroy", MIXED, Faster(4), LEVEL_WITH_FLECS),
            _always("mixed-event", MIXED, Faster(5, "flecs")),
            _always("mixed-get", MIXED, Faster(1), LEVEL_WITH_FLECS),
            _always("mixed-get-by-id", MIXED, Within(1.3, "typed")),
            _always("mixed-add-remove", MIXED, Faster(3)),
            _always("mixed-add-remove-by-id", MIXED, Within(2, "typed")),
            _always("mixed-listener", MIXED, Faster(2.5, "flecs")),
            _always("mixed-clone", MIXED, Faster(4, "flecs")),
        ),
    ),
    Table(
        "Variations",
        "ns per entity; per member for the loops",
        (
            *(_compared(f"dense-{form}", ITERATION) for form in ("3-floats", "span", "parallel")),
            Row("dense-each", ITERATION, builds=OPTIMISED_BUILDS, anywhere=(Faster(1, "entt-group"),)),
            _compared("two-types-3-floats", ITERATION, Within(1.15)),
            _compared("holes-10", ITERATION),
            _compared("scattered-50-each", ITERATION),
            _compared("scattered-99", ITERATION),
            *(_compared(f"scattered-{share}-parallel", ITERATION) for share in (90, 50, 1)),
            Row("get-map", CHANGES),
            _each_build("get-unchecked", CHANGES, Faster(3)),
            Row("create-recycled", CHANGES),
        ),
    ),
    Table(
        "Long life",
        "ns per member",
        (Row("aged", ITERATION, sizes=(1_000, 100_000)), _at(1_000_000, "shrunk", ITERATION)),
    ),
    Table(
        "Pure systems",
        "ns per member",
        (
            _pure("dense-pure"),
            replace(_pure("holes-10-pure", Within(1.3)), judged=range(2**31)),
            *(_pure(f"scattered-{share}-pure", Within(1.5), large=(Within(1.8),)) for share in (99, 90)),
            _pure("scattered-50-pure", Faster(1, "entt-group")),
            *(
                _pure(f"scattered-{form}")
                for form in ("25-pure", "1-pure", "90-pure-3-floats", "50-pure-3-floats")
            ),
            _each_build("scattered-50-pure-heavy", ITERATION),
        ),
    ),
    Table(
        "After compaction",
        "ns per member",
        tuple(
            Row(f"{name}-compacted", ITERATION, (Within(1.25),), sizes, builds=OPTIMISED_BUILDS)
            for name, sizes in (
                ("scattered-50", ()),
                ("scattered-1", ()),
                ("aged", ()),
                ("shrunk", (100_000, 1_000_000)),
            )
        ),
    ),
    Table(
        "What a loop leaves out",
        "ns per member",
        (
            Row(
                "excluded-compacted",
                ITERATION,
                sizes=(27_500, *LARGE),
                builds=OPTIMISED_BUILDS,
                always=(Within(1.25),),
            ),
            Row(
                "sort-in-crowd",
                probes.times("order"),
                sizes=(2_000, 20_000, *LARGE),
                builds=OPTIMISED_BUILDS,
                always=(Grows(1.1),),
            ),
        ),
    ),
    Table(
        "Compacting, beside creating as many with EnTT",
        "ns per entity",
        (
            _each_build("compact-scattered", ITERATION, Faster(1)),
            Row("compact-aged", ITERATION, (Faster(1),), (100_000,)),
        ),
    ),
    Table(
        "Whole families, and a tag that comes and goes",
        "ns per entity",
        (
            *(_each_build(f"{verb}-all", FAMILIES, Faster(10)) for verb in ("add", "remove", "destroy")),
            _each_build("spawn-many", FAMILIES, Within(1.5)),
            Row("spawn-many-recycled", FAMILIES),
            Row("state-flips", FAMILIES, (Faster(2),), builds=OPTIMISED_BUILDS, always=(LEVEL_WITH_FLECS,)),
        ),
    ),
    Table(
        "Listeners",
        "ns per entity",
        tuple(_each_build(f"{verb}-listener", CHANGES, Faster(1.5)) for verb in ("create", "destroy")),
    ),
    Table(
        "Finding what has changed, the writes included",
        "ns per entity",
        tuple(
            Row(f"{reader}-{share}", probes.times("noticing"), () if share else (Within(1.5, "memcmp"),))
            for reader in ("changed", "watch")
            for share in (0, 1, 100)
        ),
    ),
    Table(
        "The same for a tracked component, and writing one",
        "ns per entity",
        (
            *(
                Row(f"tracked-{reader}-{share}", probes.times("noticing"), (Faster(factor),))
                for reader in ("changed", "watch")
                for share, factor in ((1, 2), (100, 1))
            ),
            *(
                Row(row, probes.times("noticing"), (Within(1.1, "untracked"),))
                for row in ("tracked-write", "tracked-write-pure")
            ),
        ),
    ),
    Table(
        "An index by place over a tracked component",
        "ns per frame",
        (
            *(
                Row(
                    f"refresh-{form}",
                    probes.times("refresh"),
                    (Faster(times, "untracked"),),
                    LARGE,
                    growth=Grows(2),
                )
                for form, times in (("few", 10), ("snapshot", 10), ("rollback", 2))
            ),
            _at(50_000, "refresh-colony", probes.times("refresh"), Faster(20, "untracked")),
            *(
                _at(100_000, f"refresh-{form}", probes.times("refresh"), Within(1.05, "untracked"))
                for form in ("tenth", "all", "crowd", "search")
            ),
        ),
    ),
    Table(
        "Maths",
        "ns per call",
        tuple(
            _at(100_000, f"{function}-{form}", probes.times("maths"), Faster(1, "libm"))
            for function in ("sin", "cos", "atan2", "exp", "log")
            for form in ("loop", "latency")
        ),
    ),
    Table(
        "Indexes",
        "ns per entity",
        (
            *(Row(f"key-{verb}", probes.times("keys"), (Faster(1.5),)) for verb in ("find", "set")),
            Row("key-set-shared", probes.times("keys"), (Within(3, "unique-keys"),)),
            *(
                Row(f"near-{spread}", probes.times("places"), (Within(1.1, "grid"), Faster(2, "nanoflann")))
                for spread in ("even", "clustered")
            ),
            Row("nearest-where", probes.times("places"), (Faster(2, "circle"),)),
            Row("nearest-outside", probes.times("places"), (Faster(10, "scan"),)),
        ),
    ),
    Table(
        "Tables",
        "ns per entity, row or item",
        (
            Row("row-read", probes.times("tables"), (Within(1.2),)),
            Row("row-find", probes.times("tables"), (Faster(1, "map"),)),
            Row("rows-load", probes.times("tables"), sizes=(10_000, 100_000), growth=Grows(1.2)),
            Row("row-list-load", probes.times("tables"), sizes=(1_000_000,)),
            *(Row(f"reference-{verb}", probes.times("tables"), growth=LINEAR) for verb in ("save", "hash")),
            Row("rows-snapshot", probes.times("tables"), (Within(1.1, "no-rows"),)),
        ),
    ),
    Table(
        "Timers",
        "ns per timer",
        tuple(
            Row(name, probes.times("timers"), (Faster(2, "queue"),), judged=range(2**31))
            for name in ("timers", "timers-fired", "timers-cancelled", "timers-by-name")
        ),
    ),
    Table(
        "A step that rolls back eight frames",
        "ns per entity",
        (
            _at(100_000, "rollback-idle", probes.times("sessions"), Within(1.25, "nine-updates"), Faster(3)),
            _at(
                2_000,
                "rollback-small-game",
                probes.times("sessions_small"),
                Within(1.25, "nine-updates"),
                Faster(3),
            ),
        ),
    ),
    Table(
        "Peers at 100 ms and 5% loss",
        "for each tick",
        (
            _at(20_000, "peer-bytes", probes.allocated("sessions", _per_entity), AtMost(40)),
            _at(20_000, "peer-waits", probes.allocated("sessions", _per_entity), AtMost(0.01)),
        ),
    ),
    Table(
        "A replay of an hour",
        "bytes, or ns of one seek, for each frame of its length",
        (
            _at(216_000, "replay-bytes", probes.allocated("sessions", _per_entity), AtMost(10)),
            _at(216_000, "replay-seek", probes.times("sessions"), AtMost(10)),
        ),
    ),
    Table(
        "A server's bytes to one client, at 100 ms and 2% loss",
        "for each tick",
        (
            *(
                _at(1_200, f"sent-{scene}", SENT, Within(0.5, "quake"), Faster(1, "zstd"))
                for scene in ("pile", "arcade", "crowd")
            ),
            _at(1_200, "sent-steady", SENT, AtMost(1.5 * 1_000)),
            _at(1_200, "sent-still", SENT, AtMost(24)),
        ),
    ),
    Table(
        "A server's tick",
        "ns for each of 64 clients",
        (
            Row(
                "serve-town",
                probes.times("replication"),
                (Faster(1, "quake"),),
                sizes=LARGE,
                judged=_only(100_000),
                growth=Grows(2),
            ),
            _at(100_000, "serve-roaming", probes.times("replication"), Faster(1, "quake")),
        ),
    ),
    Table(
        "A server's memory",
        "KiB for each client",
        (_at(100_000, "serve-memory", probes.allocated("replication", _kib)),),
    ),
    Table(
        "Joining a server",
        "ticks",
        (
            _at(
                40_000,
                "join-ticks",
                probes.allocated("replication", lambda ticks, _size: ticks),
                Within(1.5, "bytes-alone"),
            ),
        ),
    ),
    Table(
        "Per-system timing",
        "ns per entity",
        (_at(2_000, "timing-off", SMALL_GAME, Within(1.05, "never-on")), _at(2_000, "timing-on", SMALL_GAME)),
    ),
    Table(
        "The inspector",
        "ns per entity",
        (
            _at(100_000, "inspector-started", probes.times("inspector"), Within(1.02, "without")),
            _at(1_000_000, "inspector-table", probes.times("inspector"), Within(1.1, "without")),
        ),
    ),
    Table(
        "Recording",
        "ns per frame or seek",
        (
            _at(4_000, "record-arcade", probes.times("recording"), Within(1.5, "without")),
            _at(50_000, "record-frame", probes.times("recording")),
            _at(50_000, "record-seek", probes.times("recording"), Within(20, "snapshot")),
            _at(50_000, "record-seek-tracked", probes.times("recording"), Within(20, "snapshot")),
        ),
    ),
    Table(
        "Five minutes recorded",
        "KiB",
        (
            _at(50_000, "record-bytes", probes.allocated("recording", _kib), AtMost(256 * 1024)),
            _at(50_000, "record-bytes-tracked", probes.allocated("recording", _kib), AtMost(256 * 1024)),
        ),
    ),
    Table(
        "Threads: two against one",
        "ns per entity",
        (
            _at(100_000, "threads-split", probes.times("threads"), Faster(1.8, "one-thread")),
            _at(100_000, "threads-overlap", probes.times("threads"), Faster(1.7, "one-thread")),
            Row("threads-chain", CHAINS, builds=OPTIMISED_BUILDS, anywhere=(Faster(1.7, "one-thread"),)),
            _at(1_000, "threads-small", probes.times("threads"), Within(1.1, "one-thread")),
        ),
    ),
    Table(
        "Draw order",
        "ns per sprite",
        tuple(
            _at(100_000, name, probes.times("order"), Faster(1))
            for name in ("draw-order", "draw-order-drift")
        ),
    ),
    Table(
        "Transforms down trees",
        "ns per entity",
        (
            *(_always(f"trees-{shape}", TREES, TWICE_FLECS, Within(1.5)) for shape in ("40", "2", "wide")),
            *(_always(f"trees-{shape}-shuffled", TREES, TWICE_FLECS) for shape in ("40", "2", "wide")),
            replace(_always("trees-deep", TREES, TWICE_FLECS, Within(1.5)), sizes=DEEP_SIZES),
            replace(_always("trees-deep-shuffled", TREES, TWICE_FLECS), sizes=DEEP_SIZES),
            replace(_always("trees-deeper", TREES, Within(1.5)), sizes=LARGE),
            replace(_always("trees-deeper-shuffled", TREES), sizes=LARGE),
            _always("trees-reparented", TREES, TWICE_FLECS),
            *(
                _always(f"trees-get{form}", TREES, LEVEL_WITH_FLECS)
                for form in ("", "-shuffled", "-reparented")
            ),
            *(
                replace(_always(f"trees-threads{form}", TREES, Faster(1.6, "one-thread")), sizes=LARGE)
                for form in ("", "-wide", "-shuffled", "-parallel")
            ),
        ),
    ),
    Table(
        "Relations",
        "ns per entity",
        tuple(
            Row(f"{shape}-{work}", probes.times("relations"), sizes=(size // 10, size), growth=LINEAR)
            for shape, size in (("chain", 200_000), ("wide", 1_000_000))
            for work in ("link", "visit", "destroy")
        ),
    ),
    Table(
        "Costs that must not grow",
        "ns per frame, member, system, change, command, entity or component",
        tuple(
            Row(name, probes.times("growth"), sizes=(size // 10, size), growth=LINEAR)
            for name, size in (
                ("event-backlog", 3_500),
                ("order-in-crowd", 1_000_000),
                ("systems-in-turn", 20_000),
                ("systems-sorted", 20_000),
                ("other-listeners", 1_000),
                ("two-buffers", 2_000_000),
                ("drain-family", 1_000_000),
                ("load-components", 1_000),
            )
        ),
    ),
    Table(
        "Calls for tools and scripts",
        "ns per call; for diff, per entity",
        (
            *(
                Row(name, BY_NAME, sizes=(10_000, 100_000), growth=LINEAR)
                for name in ("find-name", "count-by-id", "format", "format-parse")
            ),
            Row("diff", BY_NAME, (Faster(1, "two-hashes"),), (10_000, 100_000), growth=LINEAR),
        ),
    ),
    Table(
        "Components of mods",
        "ns per entity; for mods-create, per world",
        (
            Row("mods-typed-loop", MODS, (Within(1.05, "own"),)),
            Row("mods-typed-respawn", MODS, (Within(1.05, "own"),)),
            Row("mods-span", MODS, (Within(1.2, "typed"),)),
            Row("mods-get", MODS, (Within(1.05, "own"), Faster(1, "flecs"))),
            Row("mods-add-remove", MODS, (Within(1.05, "own"), Faster(1, "flecs"))),
            Row("mods-create", MODS, sizes=(NO_SIZE,), always=(Within(2, "schema"),)),
        ),
    ),
    Table(
        "A system in Lua",
        "ns per entity",
        (Row("lua-move", probes.times("lua"), (Faster(2, "tables"),), (10_000, 100_000), growth=LINEAR),),
    ),
    Table(
        "weft dump",
        "ms per MB; times the save's size",
        (
            Row("dump-time", probes.DUMP_TIME, sizes=(100_000, 1_000_000), growth=LINEAR),
            Row("dump-memory", probes.DUMP_MEMORY, sizes=(100_000, 1_000_000), growth=LINEAR),
        ),
    ),
    Table(
        "weft pack",
        "ms; MB",
        (
            Row("pack-time", probes.PACK_TIME, sizes=SCENE_SIZES, growth=Grows(12), rounds=2),
            Row("pack-memory", probes.PACK_MEMORY, sizes=SCENE_SIZES, growth=Grows(12), rounds=1),
            Row("sheet-time", probes.SHEET_TIME, sizes=SCENE_SIZES, growth=Grows(12), rounds=2),
            Row("sheet-memory", probes.SHEET_MEMORY, sizes=SCENE_SIZES, growth=Grows(12), rounds=1),
            _at(1024, "map-csv-time", probes.MAP_TIME, Within(3, "python")),
            _at(1024, "map-zlib-time", probes.MAP_TIME, Within(3, "python")),
            _at(1024, "map-csv-memory", probes.MAP_MEMORY, AtMost(150)),
            _at(1024, "map-zlib-memory", probes.MAP_MEMORY, AtMost(150)),
            Row("map-objects-time", probes.MAP_TIME, sizes=(2_000, 20_000), growth=Grows(12), rounds=2),
        ),
    ),
    Table(
        "Lists, and relations with many targets",
        "ns per list or link",
        (
            *(Row(f"list-{work}", RICH, (Faster(1),), LARGE) for work in ("push-new", "push", "loop")),
            Row("list-snapshot", RICH, (Faster(3, "vectors"),), LARGE, _only(100_000), LINEAR),
            Row("list-restore", RICH, sizes=LARGE, growth=LINEAR),
            *(
                Row(f"many-{work}", RICH, (Within(2, "one-target"),), LARGE)
                for work in ("link", "get", "unlink")
            ),
        ),
    ),
    Table(
        "Prefabs, clones, scenes and merging",
        "ns per tree of six, or per entity",
        (
            *(Row(name, CONTENT, (Within(2, "by-hand"),), LARGE) for name in ("prefab-spawn", "clone")),
            *(_at(100_000, name, CONTENT, Within(3, "load")) for name in ("scene-place", "merge")),
        ),
    ),
    Table(
        "Snapshots and saves",
        "ns per entity",
        (
            Row(
                "snapshot-take",
                STATE,
                (Within(2, "memcpy"), Faster(10)),
                judged=_only(100_000),
                growth=LINEAR,
            ),
            Row(
                "snapshot-restore",
                STATE,
                (Within(2, "memcpy"), Faster(10)),
                judged=_only(100_000),
                growth=LINEAR,
            ),
            Row("save", STATE, (Faster(1),), growth=LINEAR),
            Row("load", STATE, (Faster(1),), growth=LINEAR),
        ),
    ),
    Table(
        "Snapshots of what stands still",
        "ns per frame",
        (
            Row("standing-frame", STANDING, sizes=LARGE, growth=Grows(2)),
            *(
                Row(f"standing-{work}", STANDING, sizes=LARGE, large=(Faster(20, "untracked"),))
                for work in ("take", "restore")
            ),
            Row("standing-ring", STANDING, sizes=LARGE),
            _at(NO_SIZE, "standing-tile", STANDING, Faster(5, "untracked")),
            Row("save-pause", STANDING, (Faster(5, "world-save"),), LARGE),
        ),
    ),
    Table(
        "Hot reload: the swap",
        "ns per entity",
        (_at(1_000_000, "reload-swap", probes.times("reload"), Within(2, "save-and-load")),),
    ),
    Table(
        "Hot reload: from saving a file to the next frame",
        "ms",
        (_at(NO_SIZE, "reload-edit", editing.EDIT_TO_FRAME, Within(1.5, "compile-and-link")),),
    ),
    Table(
        "Memory per entity",
        "bytes",
        (
            Row("entity-bytes", probes.allocated("memory", _per_entity)),
            Row("link-bytes", probes.allocated("rich", _per_entity), sizes=LARGE),
            _at(10_000_000, "overhead-bytes", probes.allocated("memory", _overhead), AtMost(9)),
        ),
    ),
    Table(
        "Memory per world",
        "KiB",
        (
            _at(NO_SIZE, "empty-bytes", probes.allocated("memory", _kib), AtMost(32)),
            _at(2_000, "small-game-bytes", probes.allocated("small_game", _kib), AtMost(3 * 1024)),
            _at(1_000_000, "shrunk-bytes", probes.allocated("iteration", _kib), Within(1.5, "fresh")),
        ),
    ),
    Table(
        "Code size",
        "KiB",
        (
            Row("library-size", probes.LIBRARY_SIZE, sizes=(NO_SIZE,), builds=("gcc-O2",)),
            Row("program-size", probes.PROGRAM_SIZE, sizes=(NO_SIZE,), builds=("gcc-O2",)),
        ),
    ),
    Table(
        "Build time, by number of systems",
        "ms",
        (
            Row(
                "generate",
                probes.GENERATION,
                (Faster(1),),
                (100, 1_000),
                _only(100),
                Grows(12),
                rounds=3,
            ),
            Row("include", probes.INCLUSION, (Faster(5),), (100, 1_000), _only(100), Grows(12), rounds=3),
            Row(
                "compile-systems",
                probes.COMPILATION,
                sizes=(100,),
                builds=OPTIMISED_BUILDS,
                always=(Within(1.5, "no-dispatch"),),
                rounds=2,
            ),
        ),
    ),
)

ROWS = {row.name: row for table in TABLES for row in table.rows}
