"""Each kind of typed call has a counterpart that <weft/reflect.h> declares.

The kinds are read off the templates. A new typed call fails here until it is in one of the tables.
"""

import re

from schema_samples import ROOT

from weft import installation

INCLUDE = ROOT / "runtime" / "include"
EACH_TEMPLATE = "*"


def same(start, *verbs):
    return {f"{start}_{verb}": f"weft_{start.removeprefix('game_')}_{verb}" for verb in verbs}


def of_the_world(*verbs):
    return {f"game_world_{verb}": f"weft_manager_{verb}" for verb in verbs}


def all_by(counterpart, *verbs):
    return {f"X_{verb}": counterpart for verb in verbs}


FIXED = {
    **of_the_world("user", "clear", "clearing", "loading", "recover", "destroy", "compact", "hash", "diff"),
    **of_the_world("save", "save_memory", "save_entities", "load", "load_memory", "merge", "restart"),
    **same(
        "game_entity", "create", "spawn", "destroy", "destroy_all", "alive", "count", "type", "components"
    ),
    **same("game_entity", "listen", "uuid", "find", "add", "add_as", "tree", "clone"),
    **same("game_entity", "defer_create", "defer_destroy"),
    **same("game_listener", "add", "remove"),
    **same("game_phase", "run", "alpha"),
    **same("game_system", "create", "destroy", "add", "remove", "added", "set_priority", "set_enabled"),
    **same("game_commands", "create", "submit", "resolve", "destroy"),
    **same("game_timing", "enable", "of", "reset", "print", "keep", "write_trace"),
    **same("game_snapshot", "create", "destroy", "reserve", "hash", "save", "save_memory"),
    "game_snapshot_take_for_save": "weft_manager_take_snapshot_for_save",
    "game_snapshot_take": "weft_manager_take_snapshot",
    "game_snapshot_restore": "weft_manager_restore_snapshot",
    "game_buffer_reserve": "weft_save_reserve",
    "game_buffer_release": "weft_buffer_release",
    **{f"game_{role}_create": f"weft_{role}_create" for role in ("peer", "server", "client")},
    "game_replay_open": "weft_replay_open",
    "game_update": "weft_update",
    "GAME_RUN_SYSTEM": "weft_system_run",
    "GAME_SYSTEM": "weft_system_create",
    "GAME_EACH": "weft_family_each",
    "GAME_EACH_SPAN": "weft_family_each_span",
    "GAME_EACH_EVENT": "weft_event_read",
    "GAME_EACH_SOURCE": "weft_link_sources",
    "GAME_EACH_TARGET": "weft_link_targets",
    "GAME_EACH_CHANGE": "weft_watch_next",
    "GAME_EACH_AT": "weft_index_at",
    "GAME_EACH_NEAR": "weft_index_near weft_index_distances",
    "GAME_EACH_IN_BOX": "weft_index_in_box",
}

# By template. X is a declared name.
DECLARED = {
    "component": {
        **all_by("weft_component_get", "get", "get_unchecked", "get_or", "map", "at", "peek"),
        **all_by("weft_component_set", "set", "add"),
        "X_default": "weft_component_type",
        "X_smooth": "weft_component_smooth",
        "X_of_prefab": "weft_prefab_get",
        "X_defer_set": "weft_component_defer_set",
    },
    "members": {
        "X_add": "weft_component_set",
        "X_remove": "weft_component_remove",
        "X_add_all": "weft_component_add_all",
        "X_remove_all": "weft_component_remove_all",
        "X_defer_add": "weft_component_defer_set",
        "X_defer_remove": "weft_component_defer_remove",
    },
    "singletons": {
        **all_by("weft_singleton_get", "get", "set"),
        "X_peek": "weft_singleton_peek",
        "X_defer_set": "weft_singleton_defer_set",
    },
    "entity_types": {
        "X_default": "weft_spawn_type",
        "X_spawn": "weft_entity_spawn",
        "X_spawn_many": "weft_entity_spawn_many",
        "X_defer_spawn": "weft_entity_defer_spawn",
    },
    "families": {
        **{f"X_{verb}": f"weft_family_{verb}" for verb in ("each", "has", "count", "first")},
        "X_listen": "weft_listener_add",
    },
    "events": {f"X_{verb}": f"weft_event_{verb}" for verb in ("emit", "defer_emit", "clear")},
    "timers": {
        **{
            f"X_{verb}": f"weft_event_{verb}"
            for verb in ("emit_after", "cancel", "defer_emit_after", "defer_cancel")
        },
        **{f"X_{verb}": f"weft_component_{verb}" for verb in ("add_for", "defer_add_for", "defer_time_left")},
        "X_time_left": "weft_event_time_left weft_component_time_left",
    },
    "parts": {"X_source": "weft_link_sources"},
    "relations": {
        **all_by("weft_link_targets", "target", "map", "peek"),
        "X_link": "weft_link_set",
        "X_unlink": "weft_component_remove",
        "X_defer_link": "weft_link_defer_set",
        "X_defer_unlink": "weft_component_defer_remove",
    },
    "links": {
        **all_by("weft_link_set", "link", "set"),
        **all_by("weft_link_get", "get", "peek"),
        **all_by("weft_link_defer_set", "defer_link", "defer_set"),
        "X_unlink": "weft_link_remove",
        "X_unlink_all": "weft_component_remove",
        "X_linked": "weft_link_has",
        "X_defer_unlink": "weft_link_defer_remove",
    },
    "lists": {
        **all_by(
            "weft_component_splice weft_singleton_splice",
            "push",
            "insert",
            "put",
            "assign",
            "erase",
            "resize",
        ),
        "X_defer_put": "weft_component_defer_put weft_singleton_defer_put",
        "X_defer_push": "weft_component_defer_push weft_singleton_defer_push",
        "X_defer_assign": "weft_component_defer_assign weft_singleton_defer_assign",
    },
    "states": {
        "X_get": "weft_state_get",
        "X_remove": "weft_component_remove",
        "X_defer_remove": "weft_component_defer_remove",
    },
    "watches": {"X_watch": "weft_watch_create", "X_unwatch": "weft_watch_destroy"},
    "tables": {
        **{f"X_{verb}": f"weft_row_{verb}" for verb in ("find", "key", "count")},
        "X_row_unchecked": "weft_row_get",
        "X_row": "weft_row_get weft_row_prefab",
        "X_spawn": "weft_row_prefab weft_prefab_spawn",
    },
    "keys": all_by("weft_index_at", "find", "count"),
    "places": {
        "X_refresh": "weft_index_refresh",
        "X_map": "weft_index_near",
        "X_nearest": "weft_index_nearest",
        "X_nearest_where": "weft_index_nearest_where",
    },
}

NEED_NONE = re.compile(
    r"""game_world_(create|create_bare|manager)  # they are how a manager comes to be
    | GAME_MAIN                                  # so is this
    | GAME_\w+_BYTES                             # constants for the compiler
    | X_on_\w*                                   # the game defines these, and Weft calls them
    """,
    re.VERBOSE,
)
COUNTERPARTS = {
    (template, kind): names.split()
    for template, table in {EACH_TEMPLATE: FIXED, **DECLARED}.items()
    for kind, names in table.items()
}


def kinds_in(template, text):
    """Each function or macro with parameters whose name is not a helper's, such as GameHit_next."""
    text = re.sub(r"{{ (game|GAME) }}", r"\1", text)
    text = re.sub(r"{{ (?:name|[\w.]*\.function) }}", "X", text)
    for kind in re.findall(r"\b((?:game|GAME|X)_\w+)\(", text):
        if not NEED_NONE.fullmatch(kind):
            yield template if kind.startswith("X") else EACH_TEMPLATE, kind


def typed_calls():
    templates = (path for path in installation.TEMPLATES.rglob("*.j2") if not path.name.endswith(".c.j2"))
    return {kind for path in templates for kind in kinds_in(path.name.split(".")[0], path.read_text("utf-8"))}


def declared_by(header):
    text = re.sub(r"/\*.*?\*/", "", (INCLUDE / header).read_text(), flags=re.DOTALL)
    return set(re.findall(r"\b(weft_\w+)\(", text)).union(*map(declared_by, re.findall(r"<(weft/.*)>", text)))


def test_each_kind_of_typed_call_has_a_counterpart():
    assert sorted(typed_calls() - COUNTERPARTS.keys()) == []


def test_the_tables_have_no_call_that_is_gone():
    assert sorted(COUNTERPARTS.keys() - typed_calls()) == []


def test_reflect_h_declares_each_counterpart():
    assert {name for names in COUNTERPARTS.values() for name in names} - declared_by(
        "weft/reflect.h"
    ) == set()


def test_a_new_call_would_be_noticed():
    text = """
        static inline bool {{ name }}_sort({{ Game }}World *world);
        void {{ event.value.name.function }}_count(void);
        void {{ game }}_world_freeze(void);
        #define {{ GAME }}_EACH_PAIR(world)
        WEFT_INLINE bool {{ Type }}_next(void);
    """
    assert set(kinds_in("lists", text)) == {
        ("lists", "X_sort"),
        ("lists", "X_count"),
        (EACH_TEMPLATE, "game_world_freeze"),
        (EACH_TEMPLATE, "GAME_EACH_PAIR"),
    }
