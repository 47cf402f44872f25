"""The sections and keys of the core, which every game has."""

from __future__ import annotations

from typing import get_args

from weft import limits
from weft.features import shapes
from weft.features.descriptor import Key, Section
from weft.model import Callback, Hook, Phase, SystemHook

DOC = Key("doc", "", shapes.defined("doc"))
RENAMED_FROM = Key("renamed_from", "", shapes.defined("renamed_from"))
FIELDS = Key("fields", "", shapes.FIELDS)
LOCAL = Key("local", "Never hashed, saved or restored: for a camera, or a sound to play.", shapes.boolean())

# The top level has these before its sections, and RETIRED after them.
TOP_LEVEL = (
    Key(
        "prefix",
        "Starts every generated C name. The default is the file's stem.",
        shapes.matching("[A-Za-z][A-Za-z0-9]*(_[A-Za-z0-9]+)*_?"),
    ),
    DOC,
    Key(
        "imports",
        "Other schema files, relative to this one. Each is merged once.",
        shapes.one_or_list({"anyOf": [shapes.TEXT, shapes.defined("import")]}),
    ),
    Key(
        "capacity",
        "The most live entities. Turns on the WORLD_BYTES constant, for a world in fixed memory.",
        shapes.CAPACITY,
    ),
)
IMPORT = (
    Key("file", "The schema file, relative to this one.", shapes.TEXT),
    Key("phase", "The phase of its systems that name none.", shapes.NAME),
    Key(
        "constants",
        "Other values for its constants.",
        {
            "type": ["object", "null"],
            "propertyNames": shapes.NAME,
            "additionalProperties": shapes.defined("constant_value"),
        },
    ),
)
DOTTED_NAME = r"[A-Za-z0-9_]+(\.[A-Za-z0-9_]+)*"
RETIRED = Key(
    "retired",
    "Names in old saves whose data may be dropped: Mana, Health.armor. "
    "An enum's value says what it becomes: {Kind.hay: wood}.",
    shapes.named_entries(shapes.matching(DOTTED_NAME), {"type": ["string", "number", "boolean", "null"]}),
)

FIELD = (
    Key("type", "", shapes.defined("field_type")),
    Key(
        "default",
        "The value in a new component; zero if left out. A list for an array, a map for a struct.",
        {},
    ),
    Key("transient", "Never saved or hashed.", shapes.boolean()),
    Key(
        "step",
        "Its floats reach a client to within half of this, in fewer bytes. Without it they are exact.",
        shapes.number_or_name(limits.FLOAT_STEPS),
    ),
    Key("smooth", "A client can read its floats between their last states, for drawing.", shapes.boolean()),
    DOC,
    RENAMED_FROM,
)
FLAG = (DOC, RENAMED_FROM)
ENUM_VALUE = (Key("value", "Its number. The default is one more than the last.", shapes.ENUM_NUMBER), *FLAG)

QUERY = (
    Key("all", "Components, groups, entity types and relations that an entity must have.", shapes.NAMES),
    Key("any", "An entity must have at least one of these.", shapes.NAMES),
    Key("none", "An entity must have none of these.", shapes.NAMES),
    Key("optional", "In the row if the entity has them; they do not affect matching.", shapes.NAMES),
)

SECTIONS = (
    Section(
        "types",
        "type",
        "Types for fields.",
        "An enum, flags, a struct, or a C type of your own.",
        keys=(
            Key(
                "enum",
                "The values. They are numbered from 0, unless given numbers: {low: 1, high: 10}.",
                shapes.named_entries(
                    shapes.defined("enum_name"), {"anyOf": [shapes.ENUM_NUMBER, shapes.defined("enum_value")]}
                ),
            ),
            Key(
                "flags",
                "Names for bits, of which a value may have any.",
                shapes.named_entries(shapes.defined("enum_name"), shapes.defined("flag")),
            ),
            FIELDS,
            Key(
                "c_type",
                "A C type of your own, such as Vector2 or `struct Texture *`. "
                "It needs `fields` or `opaque: true`.",
                shapes.TEXT,
            ),
            Key("header", "The header that declares c_type: raylib.h or <SDL2/SDL.h>.", shapes.TEXT),
            Key("opaque", "Weft does not look inside it, and never saves or hashes it.", shapes.boolean()),
        ),
        rules={"type": "object", "dependencies": {"header": ["c_type"], "opaque": ["c_type"]}},
    ),
    Section(
        "components",
        "component",
        "Data that entities hold.",
        "Data that an entity may hold. With no fields it is a tag, stored as one bit.",
        keys=(
            FIELDS,
            Key(
                "align",
                "The least alignment of each value, in bytes.",
                {"enum": [1 << bits for bits in range(limits.ALIGNMENT.bit_length())]},
            ),
            Key("capacity", "The most entities that may hold it.", shapes.CAPACITY),
            Key(
                "hooks",
                "Functions of yours to call when a value is assigned or dropped.",
                shapes.choices(get_args(Hook)),
            ),
            Key(
                "disables",
                "Every family, system and index that does not name this tag excludes it.",
                shapes.boolean(),
            ),
        ),
    ),
    Section(
        "singletons",
        "singleton",
        "Values of which each world has one.",
        "One value per world, always present.",
        keys=(FIELDS, LOCAL),
        rules={"type": "object", "oneOf": [{"required": ["fields"]}, {"required": ["list"]}]},
    ),
    Section(
        "groups",
        "group",
        "Sets that entities join.",
        "A set that any entity may join.",
        listable=True,
    ),
    Section(
        "entity_types",
        "entity type",
        "Recipes for spawning entities.",
        "A recipe for spawning entities.",
        keys=(
            Key(
                "components",
                "Its components: a list, or a map to default overrides.",
                shapes.named_entries(shapes.NAME, shapes.defined("overrides")),
            ),
            Key("groups", "The groups that it joins.", shapes.NAMES),
            Key("args", "Fields passed to its create callback.", shapes.FIELDS),
            Key(
                "callbacks",
                "Functions of yours to call for each entity of this type.",
                shapes.choices(get_args(Callback)),
            ),
            Key("priority", "The priority of its update callback.", shapes.PRIORITY),
            Key("phase", "The phase of its update callback.", shapes.NAME),
        ),
    ),
    Section(
        "families",
        "family",
        "Named queries.",
        "The entities that match a query.",
        keys=QUERY,
    ),
    Section(
        "phases",
        "phase",
        "The stages of a frame, in order.",
        "A stage of the frame.",
        keys=(
            Key("rate", "Fixed steps per second.", shapes.number_or_name(limits.RATES)),
            Key(
                "max_steps",
                "The most steps in one update; time beyond them is dropped.",
                shapes.integer(limits.STEPS_PER_UPDATE, Phase.max_steps),
            ),
            Key("manual", "Left out of the update: run it yourself.", shapes.boolean()),
        ),
        listable=True,
        rules={"dependencies": {"max_steps": ["rate"]}},
    ),
    Section(
        "systems",
        "system",
        "The code that runs each frame.",
        "Code that runs for each matching entity, for each event, or once.",
        keys=(
            Key(
                "read",
                "Components and singletons that it reads. Components are required unless also optional.",
                shapes.NAMES,
            ),
            Key(
                "write",
                "Components and singletons that it writes. Components are required unless also optional.",
                shapes.NAMES,
            ),
            *QUERY,
            Key("family", "A family whose query is added to this system's.", shapes.NAME),
            Key("phase", "The phase that it runs in. Required if there are several.", shapes.NAME),
            Key("priority", "Higher runs first; ties run in the schema's order.", shapes.PRIORITY),
            Key(
                "interval",
                "Seconds between runs; 0 is every time that its phase runs.",
                shapes.number_or_name(limits.INTERVALS),
            ),
            Key("enabled", "False starts it paused.", shapes.boolean(default=True)),
            Key(
                "hooks",
                "Functions of yours to call before and after each of its turns.",
                shapes.choices(get_args(SystemHook)),
            ),
        ),
    ),
    Section(
        "constants",
        "constant",
        "Numbers with names, for lengths, capacities and defaults. Each is also a C macro.",
        "A constant with a doc.",
        keys=(
            Key("value", "", shapes.defined("constant_value")),
            Key(
                "type",
                "Makes it a float of this size. A number with a fraction is an f32 without it.",
                {"enum": ["f32", "f64"]},
            ),
        ),
        short_key="value",
        renamable=False,
        short_form=shapes.defined("constant_value"),
        rules={"type": "object", "required": ["value"]},
    ),
)
