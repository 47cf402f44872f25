"""The endpoint that changes entities and singletons."""

from __future__ import annotations

from collections.abc import Awaitable
from typing import TypeVar

from weft import limits
from weft.inspector import typed
from weft.inspector.arguments import Arguments
from weft.inspector.browsing import MOST_SELECTED, owner_of
from weft.inspector.connection import Ask, numbers, wide
from weft.inspector.errors import RequestError, invalid
from weft.inspector.game import Game, place_bytes
from weft.inspector.layout import Place
from weft.inspector.searches import FLOATS, INTEGERS
from weft.inspector.source import dead
from weft.inspector.values import Handle, Json, handle_of

Answer = TypeVar("Answer")

# By their number in the protocol.
_CHANGES = ("add", "remove", "link", "unlink", "create", "clone", "destroy")
_LONGEST_TEXT, _LONGEST_STRING, _TO_THE_END = 1 << 20, 1 << 18, 0xFFFFFFFF


def _escaped(data: bytes) -> str:
    return "".join(f"\\x{byte:02x}" for byte in data)


async def _beforehand(question: Awaitable[Answer]) -> Answer:
    """An edit is not sent until this is answered, so it must not be promised."""
    try:
        return await question
    except RequestError as error:
        if error.code == "busy":
            raise RequestError("busy", "The game has not answered, so nothing was changed.") from error
        raise


async def _target(game: Game, given: Json) -> Handle:
    """Checked here, so that the message names the target and not the entity that is edited."""
    target = await _beforehand(game.alive(given))
    if not (await _beforehand(game.rows([target], [], only_type=True)))[0].alive:
        raise dead(target.number)
    return target


async def _literal(game: Game, place: Place, value: Json) -> str:
    """As weft_entity_parse reads it, but with whole handles."""
    kind, type_ = place.kind, place.type
    if kind in FLOATS:
        return repr(typed.real(place, kind, value))
    if kind in INTEGERS:
        number = typed.integer(place, kind, value)
        return f"'{_escaped(bytes([number]))}'" if kind == "char" else str(number)
    if kind == "bool":
        return str(typed.boolean(place, value)).lower()
    if kind == "entity":
        return "none" if typed.entity_reference(value) is None else f"#{(await _target(game, value)).bits}"
    if kind == "reference":
        return f'"{_escaped(typed.text(place, value, limits.ROW_KEY_BYTES))}"' if value else "none"
    if type_ and kind == "string":
        return f'"{_escaped(typed.text(place, value, min(type_.size - 1, _LONGEST_STRING)))}"'
    if type_ and kind == "enum":
        return type_.names[typed.choice(place, type_.names, value)]
    if type_ and kind == "flags":
        bits = typed.flags(place, type_, value)
        return "|".join(name for bit, name in enumerate(type_.names) if bits >> bit & 1) or "0"
    raise invalid(f"{place.path} is no single value, so it cannot be set.")


async def _set(game: Game, given: Arguments) -> None:
    entity, kind = await _beforehand(owner_of(game, given))
    target = (await _target(game, given.raw("target"))).bits if given.raw("target") else 0
    place = game.layout.place(given.text("path"), "many" if target else kind)
    if place.kind == "text":
        text = typed.text(place, given.raw("value"), _LONGEST_TEXT)
        await game.ask(
            Ask.SPLICE,
            wide(entity.bits) + place_bytes(place) + numbers(0, _TO_THE_END, len(text)) + text,
            entity,
        )
    else:
        literal = f"{{value: {await _literal(game, place, given.raw('value'))}}}\0"
        await game.ask(Ask.SET, wide(entity.bits, target) + place_bytes(place) + literal.encode(), entity)


async def _splice(game: Game, given: Arguments) -> None:
    entity, kind = await _beforehand(owner_of(game, given))
    place = game.layout.place(given.text("name"), kind)
    if place.kind != "list":
        raise invalid(f"{place.path} is no list.")
    counts = numbers(*(given.number(name) for name in ("index", "removed", "added")))
    await game.ask(Ask.SPLICE, wide(entity.bits) + place_bytes(place) + counts, entity)


async def _change(game: Game, operation: str, given: Arguments) -> int:
    entity = None if operation == "create" else await _beforehand(game.alive(given.raw("entity")))
    column = target = 0
    if operation in ("add", "remove"):
        column = game.layout.holder(given.text("name")).id
    elif operation in ("link", "unlink"):
        column = game.layout.holder(given.text("name"), "relation", "many").id
        target = (await _target(game, given.raw("target"))).bits
    elif operation == "create" and given.raw("type"):
        column = game.layout.holder(given.text("type"), "type").id
    body = (
        numbers(_CHANGES.index(operation))
        + wide(entity.bits if entity else 0)
        + numbers(column)
        + wide(target)
    )
    result = (await game.ask(Ask.CHANGE, body, entity)).integer(8)
    return result if operation in ("create", "clone") else 0


async def edit(game: Game, given: Arguments) -> Json:
    operation, made = given.text("op"), 0
    if operation in ("set", "splice"):
        await (_set if operation == "set" else _splice)(game, given)
    elif operation == "spawn":
        name = given.text("prefab").encode(errors="replace")
        made = (await game.ask(Ask.SPAWN, numbers(given.number("scene")) + name + b"\0")).integer(8)
    elif operation in _CHANGES:
        made = await _change(game, operation, given)
    else:
        raise invalid(f"{operation!r} is no kind of edit.")
    return {"entity": handle_of(made) if made else None}


async def doomed(game: Game, given: Arguments) -> Json:
    """How many of the entities are alive, and how many would die if they were destroyed."""
    chosen = [await game.alive(each) for each in given.items("entities", MOST_SELECTED)]
    alive, total = await _beforehand(game.count_trees(chosen))
    if not alive:
        raise invalid("None of those entities is alive any more.")
    return {"alive": alive, "total": total}
