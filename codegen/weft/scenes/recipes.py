"""Checks a scene's prefabs and entities, and lays each over the prefab that it starts from."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, fields
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from weft import limits
from weft.checks.types import PREFAB
from weft.diagnostics import Note
from weft.load import CheckedSchema
from weft.model import Column, EntityType, Singleton
from weft.scenes import keys
from weft.scenes.counting import least_count
from weft.scenes.labels import Repeats
from weft.scenes.names import MEMBERS, Names
from weft.scenes.row_keys import RowKeys
from weft.scenes.rows import Rows
from weft.scenes.uuids import parse_uuid
from weft.scenes.values import EntityPath, Position, ValueReader, Written
from weft.syntax import slips
from weft.syntax.imports import Files
from weft.syntax.nodes import List, Map, Node, Text, is_nothing, long_form
from weft.syntax.values import WORD, Options
from weft.wording import closest, one_of, quote, suggest, with_article

_ENTITY_KEYS = tuple(keys.ENTITY)


class Link(NamedTuple):
    target: EntityPath
    data: Written = None


class Removal(NamedTuple):
    """Of a prefab's child, which is left out or replaced."""

    at: Text
    child: Recipe
    earlier: Removal | None  # of a child with the same name


@dataclass(eq=False, slots=True)
class Recipe:
    """All that is written for an entity. It shares with its prefab whatever it does not override."""

    key: Text
    type: EntityType | None = None
    exact: bool = False
    restored: bool = False
    uuid: Text | None = None
    components: dict[Column, Written] = field(default_factory=dict)
    time_left: dict[Column, float] | None = None
    without: tuple[Column, ...] = ()
    links: dict[Column, list[Link]] = field(default_factory=dict)
    sources: dict[Column, list[EntityPath]] | None = None
    args: Written = None
    via: Column | None = None
    children: dict[str, Recipe] = field(default_factory=dict)
    removed: dict[str, Removal] | None = None
    # Outside prefabs, children that are written out are read one by one, and so need not all be in memory.
    # Then these stand for `children`, which is empty.
    unread_children: Iterator[Recipe] | None = None
    count: int = 1  # with its children, and theirs
    height: int = 0  # levels of children
    nesting: int = 0  # the longest chain of prefabs in it
    incomplete: bool = False  # its prefab or type was reported, so what it lacks adds no errors

    def note_removals(self, labels: list[Text]) -> None:
        removed = self.removed = dict(self.removed or {})
        for label in labels:
            removed[label.value] = Removal(label, self.children[label.value], removed.get(label.value))


# dataclasses.replace is much slower.
_all_but_key = attrgetter(*(each.name for each in fields(Recipe)[1:]))


class Scene(NamedTuple):
    entities: Iterator[Recipe]  # read and checked as they are taken, each one's children before the next
    shared: set[int]  # the ids of the values and children in prefabs, which many entities may have
    prefabs: dict[str, Recipe]
    singletons: dict[Singleton, tuple[Text, Written]]
    rows: Rows
    prefab_rows: list[str]  # the prefabs that loading its tables offers to `prefab` fields
    map_files: list[Path]


class SceneReader:
    def __init__(self, checked: CheckedSchema, names: Names) -> None:
        self._checked, self._names = checked, names
        self._values, self._report = checked.scope.values, checked.scope.report
        self._keys = RowKeys(self._report)
        moved = {
            former: f"{column.name.declared}.{each.name}"
            for column in checked.schema.columns
            for each in (column.value.fields if column.value else ())
            for former in each.former
        }
        self._reader = ValueReader(self._values, checked.defaults, self._keys, moved)
        self._rows = Rows(self._values, names, self._keys, self._reader)
        self._timed = {timed.column for timed in checked.schema.timed}
        self._declared: dict[str, tuple[Text, Node]] = {}
        self._prefabs: dict[str, Recipe] = {}
        self._open: dict[str, None] = {}  # the prefabs being read, the outermost first
        self._depth = 0  # of children being read, through all of those
        self._count = 0
        self._limit = keys.entity_limit()

    def read_definitions(self, files: Files) -> tuple[dict[str, Recipe], dict[str, set[str]]]:
        """The prefabs in the order written, and the keys of each table."""
        self._check_imports(files)
        prefabs = [
            entry
            for file in files.contents
            for entry in self._values.entries(file.get("prefabs"), "'prefabs'")
        ]
        self._declared = {key.value: (key, node) for key, node in self._labelled(prefabs, "prefab")}
        self._keys.known[PREFAB] = set(self._declared)
        self._rows.list_keys(files)
        for key, _ in self._declared.values():
            self._prefab(key)
        return {name: self._prefabs[name] for name in self._declared}, self._keys.known

    def read(self, files: Files) -> Scene:
        root = files.contents[-1]
        root.doc()
        map_ = None
        if node := root.get("map"):
            from weft.maps.scene import ImportedMap  # only a scene with a map pays for it

            map_ = ImportedMap(node, self._checked, self._names)
            for table, rows in map_.rows:
                self._rows.add(table, rows)
        prefabs, _ = self.read_definitions(files)
        entities = self._values.entries(root.get("entities"), "'entities'")
        if entities:
            self._count_ahead(entities, root.keys["entities"].location.source.text.count("prefab"))
        if map_:
            entities = map_.entities.entries({name: each.type for name, each in prefabs.items()}, entities)
        return Scene(
            self._entities(entities),
            self._reader.of_prefabs,
            prefabs,
            self._singletons(root),
            self._rows,
            self._prefab_rows(files),
            map_.paths if map_ else [],
        )

    def _prefab_rows(self, files: Files) -> list[str]:
        """An import with tables is loaded by itself, and a mod may have replaced its prefabs since."""
        loaded = [file for file in files.in_order[:-1] if "tables" in file.content]
        return [
            name
            for name, (key, _) in self._declared.items()
            if files.at(key.location) is files.in_order[-1]
            or not any(file.includes(files.at(key.location)) for file in loaded)
        ]

    def _count_ahead(self, entities: Sequence[tuple[Text, Node]], most_uses: int) -> None:
        """Refuses too many before any is packed. A guess at the uses of prefabs spares most scenes."""
        count, largest = self._count, max((prefab.count for prefab in self._prefabs.values()), default=1)
        if count + len(entities) + most_uses * (largest - 1) > self._limit.most:
            for key, node in entities:
                count += least_count(node, self._prefabs)
                self._check_count(count, key)

    def _entities(self, entries: Sequence[tuple[Text, Node]]) -> Iterator[Recipe]:
        at = Position(1)
        for key, node in self._labelled(entries, "entity"):
            options = self._options(key, node, "entity")
            options.refuse("via", "it is not a child", "use 'links'")
            yield self._counted(self._recipe(key, options, None, at))

    def _check_imports(self, files: Files) -> None:
        for _, file, options in files.imports:
            has = [
                key
                for key in ("prefabs", "tables", "entities", "singletons", "map")
                if (node := file.content.get(key)) and not _is_empty(node)
            ]
            if has and has[0] not in ("prefabs", "tables") and (name := options.text("file")):
                message = f"{quote(name.value)} has {has[0]} but no prefabs, and an import gives only prefabs"
                message += " and rows"
                hint = "make a prefab of what it has, or pack that file too and place both scenes"
                self._report.error(name.location, message, hint)

    def _labelled(self, entries: Sequence[tuple[Text, Node]], noun: str) -> Iterator[tuple[Text, Node]]:
        repeats = Repeats(entries)
        for position, (key, node) in enumerate(entries):
            label = key.value
            if first := repeats.earlier(position, label):
                self._values.repeated(key, first, f"{noun} {quote(label)} is declared twice")
            elif label in _ENTITY_KEYS and not _may_be_entity(node):
                message = f"'{label}' is read here as the name of {with_article(noun)}"
                self._report.error(key.location, message, "check the indentation")
            elif fault := _label_fault(label, node):
                self._report.error(key.location, f"{quote(label)} is not a valid {noun} name", fault)
            else:
                yield key, node

    def _options(self, key: Text, node: Node, noun: str) -> Options:
        owner = f"{noun} {quote(key.value)}"
        if isinstance(node, Text) and node.value in self._declared:
            self._values.mismatch(node, owner, "a map", f"write {{prefab: {node.value}}}")
            node = long_form(node, "prefab")
        return keys.SceneOptions(self._values, node, owner, _ENTITY_KEYS, self._names.home_of)

    def _check_count(self, count: int, key: Text) -> None:
        if count > self._limit.most:
            self._report.fatal(key.location, self._limit.message, self._limit.hint)

    def _counted(self, recipe: Recipe) -> Recipe:
        self._count += recipe.count
        self._check_count(self._count, recipe.key)
        return recipe

    def _check_nesting(self, key: Text, children: int, prefabs: int) -> None:
        if children > limits.CHILD_NESTING:
            message = f"children are nested more than {limits.CHILD_NESTING} deep"
            self._report.fatal(key.location, message, "join a long chain with 'links'")
        if prefabs > limits.PREFAB_NESTING:
            self._report.fatal(key.location, f"prefabs are nested more than {limits.PREFAB_NESTING} deep")

    def _prefab(self, name: Text) -> Recipe | None:
        if name.value in self._prefabs:
            return self._prefabs[name.value]
        if name.value not in self._declared:
            hint = suggest(name.value, self._declared, "declare it under 'prefabs', or import its file")
            if self._names.home_of(name.value) == "type":
                hint = f"it is an entity type: write 'type: {name.value}'"
            self._report.error(name.location, f"unknown prefab {quote(name.value)}", hint)
            return None
        key, node = self._declared[name.value]
        if name.value in self._open:
            chain = [*self._open, name.value][list(self._open).index(name.value) :]
            message = f"prefab {quote(name.value)} contains itself"
            self._report.error(
                name.location, message, " uses ".join(chain), Note(key.location, "it is declared here")
            )
            return None
        self._check_nesting(name, 0, len(self._open))
        self._open[name.value] = None
        recipe = self._recipe(key, self._options(key, node, "prefab"), None, Position(0, name.value))
        del self._open[name.value]
        self._prefabs[name.value] = self._counted(recipe)
        return recipe

    def _recipe(self, key: Text, options: Options, base: Recipe | None, at: Position) -> Recipe:
        """`base` is the child that it overrides. Naming a prefab replaces that, except for its `via`."""
        options.doc()
        if "prefab" in options:
            name = options.text("prefab")
            prefab = self._prefab(name) if name else None
            recipe = Recipe(key, *_all_but_key(prefab)) if prefab else Recipe(key, incomplete=True)
            recipe.nesting += bool(prefab)
            recipe.via = base.via if base else recipe.via
        else:
            recipe = Recipe(key, *_all_but_key(base)) if base else Recipe(key)
        if "type" in options:
            self._set_type(recipe, options)
        if name := options.text("via"):
            via = self._names.column(name, ("relations",), f"{options.owner} is linked via")
            recipe.via, recipe.incomplete = via, recipe.incomplete or not via
        if at.is_child:
            recipe.via = recipe.via or self._usual_via(recipe, options.owner)
        recipe.exact = options.boolean("exact", recipe.exact)
        recipe.restored = options.boolean("restored", recipe.restored)
        if "uuid" in options:
            recipe.uuid = self._uuid(options, at)
        left_out = self._leave_out(recipe, options) if "without" in options else {}
        if at.is_child and recipe.via in left_out:
            self._refuse_unlinking(left_out[recipe.via], options.owner)
        if "components" in options:
            self._set_components(recipe, options, left_out, at)
        if recipe.time_left or "time_left" in options:
            self._set_time_left(recipe, options)
        if "links" in options:
            self._set_links(recipe, options, left_out, at)
        if "sources" in options:
            self._set_sources(recipe, options, at)
        if node := options.get("args"):
            self._set_args(recipe, options, node, at)
        if "children" in options:
            self._set_children(recipe, options, base is not None or "prefab" in options, at)
        self._check_nesting(key, recipe.height, recipe.nesting)
        return recipe

    def _uuid(self, options: Options, at: Position) -> Text | None:
        if at.prefab:
            options.refuse("uuid", "each use of a prefab is a new entity", "give it where the prefab is used")
            return None
        expected = "a UUID other than nil, such as 5c0e7a52-93b1-4c6d-8f20-1d7be4a9c613"
        text = options.text("uuid", expected)
        if text and not parse_uuid(text.value):
            self._values.mismatch(text, options.what("uuid"), expected)
            return None
        return text

    def _set_type(self, recipe: Recipe, options: Options) -> None:
        name, type_ = options.text("type"), None
        if name and name.value in self._declared and self._names.home_of(name.value) != "type":
            message = f"{quote(name.value)} is a prefab, not an entity type"
            self._report.error(name.location, message, f"write 'prefab: {name.value}'")
        elif name:
            type_ = self._names.entity_type(name, f"{options.owner} is of")
        recipe.args = recipe.args if type_ is recipe.type else None
        recipe.type, recipe.incomplete = type_, recipe.incomplete or not type_

    def _has(self, recipe: Recipe, column: Column) -> bool:
        """Whether its prefab or its type gives it that."""
        of_type = (*recipe.type.components, *recipe.type.marks) if recipe.type and not recipe.exact else ()
        return bool(recipe.links.get(column)) or any(
            each in recipe.components or (each in of_type and each not in recipe.without)
            for each in self._names.with_tags(column)
        )

    def _names_child(self, recipe: Recipe, name: Text, owner: str) -> bool:
        """For a name in a plain list under `without`."""
        if name.value not in recipe.children and name.value not in (recipe.removed or ()):
            is_unknown = not self._names.home_of(name.value)
            return is_unknown and bool(recipe.incomplete or closest(name.value, recipe.children))
        column = self._names.declared_as(name.value)
        if not column or not self._has(recipe, column):
            return True
        if name.value in recipe.children:
            home = self._names.home_of(name.value)
            message = f"{owner} has {quote(name.value)} both under '{home}' and under 'children'"
            hint = f"write 'without: {{{home}: [{name.value}]}}' or 'without: {{children: [{name.value}]}}'"
            self._report.error(name.location, message, hint)
        return False

    def _read_without(self, recipe: Recipe, options: Options) -> tuple[list[Text], dict[Column, Text]]:
        """The children and the columns that it names."""
        node = options.get("without")
        others: list[tuple[Text, tuple[str, ...]]]
        if isinstance(node, Map):
            lists = Options(self._values, node, options.what("without"), keys.WITHOUT)
            children = lists.names("children")
            others = [(name, MEMBERS) for name in lists.names("components")]
            others += [(name, ("relations",)) for name in lists.names("links")]
        else:
            children, others = [], []
            for name in options.names("without"):
                if self._names_child(recipe, name, options.owner):
                    children.append(name)
                else:
                    others.append((name, (*MEMBERS, "relations")))
        action = f"{options.owner} is without"
        return children, {
            column: name
            for name, sections in others
            if (column := self._names.column(name, sections, action))
        }

    def _leave_out_children(self, recipe: Recipe, names: list[Text], owner: str) -> None:
        gone = {name.value: name for name in names if name.value in recipe.children}
        recipe.note_removals(list(gone.values()))
        for name in names:
            if name.value not in (recipe.removed or ()) and not recipe.incomplete:
                message = f"the prefab of {owner} has no child {quote(name.value)}"
                self._report.error(name.location, message, suggest(name.value, recipe.children, ""))
        recipe.count -= sum(recipe.children[label].count for label in gone)
        recipe.children = {label: child for label, child in recipe.children.items() if label not in gone}

    def _leave_out(self, recipe: Recipe, options: Options) -> dict[Column, Text]:
        """Returns the columns that are named."""
        children, named = self._read_without(recipe, options)
        if children:
            self._leave_out_children(recipe, children, options.owner)
        # A state covers the tags that it gains later, and its tags cover a later schema that lacks the state.
        gone = dict.fromkeys(each for column in named for each in self._names.with_tags(column))
        recipe.components = {
            column: value for column, value in recipe.components.items() if column not in gone
        }
        recipe.links = {column: links for column, links in recipe.links.items() if column not in gone}
        members = (column for column in gone if column.kind not in ("relation", "many"))
        recipe.without = tuple(dict.fromkeys((*recipe.without, *members)))
        return named

    def _refuse_unlinking(self, relation: Text, owner: str) -> None:
        message = f"{owner} cannot be without '{relation.value}', which links it to its parent"
        self._report.error(relation.location, message, "move the child, or give it another 'via'")

    def _is_new(
        self, column: Column, key: Text, owner: str, given: dict[Column, Text], left_out: dict[Column, Text]
    ) -> bool:
        if column in given:
            noun = "two tags of the state " * (column.kind == "state")
            self._values.repeated(
                key, given[column], f"{owner} has {noun}'{column.name.declared}'" + " twice" * (not noun)
            )
            return False
        given[column] = key
        if column in left_out and column.kind != "state":
            message = f"{owner} has '{key.value}', and is also without it"
            self._report.error(
                key.location, message, note=Note(left_out[column].location, "it is left out here")
            )
        return True

    def _set_components(
        self, recipe: Recipe, options: Options, left_out: dict[Column, Text], at: Position
    ) -> None:
        components = recipe.components = dict(recipe.components)
        given: dict[Column, Text] = {}
        for key, node in self._values.named_entries(options.get("components"), options.what("components")):
            column = self._names.column(key, MEMBERS, f"{options.owner} has")
            if column and column.kind == "state":
                column, node = self._tag_of(column, node), Text(key.location, "")
            if not column or not self._is_new(column, key, options.owner, given, left_out):
                continue
            if state := self._names.state_of.get(column):
                self._is_new(state.column, key, options.owner, given, left_out)
                for tag in state.tags:
                    components.pop(tag, None)
            what = f"{column.kind} '{column.name.declared}'"
            if not column.value and not _is_empty(node):
                hint = "write nothing after the colon; to take it off, list it under 'without'"
                self._report.error(node.location, f"{what} has no fields to set", hint)
            components[column] = column.value and self._reader.whole(
                components.get(column), node, column.value, what, at
            )
        if recipe.without:
            recipe.without = tuple(column for column in recipe.without if column not in given)

    def _set_time_left(self, recipe: Recipe, options: Options) -> None:
        times = {
            column: time for column, time in (recipe.time_left or {}).items() if self._has(recipe, column)
        }
        given: dict[Column, Text] = {}
        for key, node in self._values.entries(options.get("time_left"), options.what("time_left")):
            action = f"{options.owner} has time left for"
            column = self._names.column(key, MEMBERS, action)
            if not column or not self._is_new(column, key, options.owner, given, {}):
                continue
            what, expected = f"the time left for '{key.value}'", "a number of seconds, from 0"
            if column not in self._timed:
                hint = "give it 'timed' in the schema"
                self._report.error(key.location, f"{action} '{key.value}', which is not timed", hint)
            elif not self._has(recipe, column) and not recipe.incomplete:
                hint = "list it under 'components' too"
                self._report.error(key.location, f"{action} '{key.value}', which it lacks", hint)
            elif (seconds := self._values.number(node, what, expected)) is not None:
                if seconds.is_nan() or seconds < 0:
                    self._values.mismatch(node, what, expected)
                times[column] = float(seconds)
        recipe.time_left = times

    def _tag_of(self, state: Column, node: Node) -> Column | None:
        """For `Activity: Idle`."""
        tags = {tag.name.declared: tag for tag in self._names.states[state].tags}
        return tags.get(self._values.choice(node, f"state '{state.name.declared}'", list(tags)) or "")

    def _set_links(
        self, recipe: Recipe, options: Options, left_out: dict[Column, Text], at: Position
    ) -> None:
        recipe.links = dict(recipe.links)
        given: dict[Column, Text] = {}
        for key, node in self._values.entries(options.get("links"), options.what("links")):
            column = self._names.column(key, ("relations",), f"{options.owner} links by")
            if column and self._is_new(column, key, options.owner, given, left_out):
                if not is_nothing(node):
                    recipe.links[column] = list(self._links(column, node, at))
                    continue
                recipe.links[column] = []
                self._values.check_comment(node, f"a target of '{key.value}'", WORD, "write an entity's path")
                if at.is_child and column is recipe.via and column.kind == "relation":
                    self._refuse_unlinking(key, options.owner)

    def _set_sources(self, recipe: Recipe, options: Options, at: Position) -> None:
        sources = recipe.sources = dict(recipe.sources or {})
        given: dict[Column, Text] = {}
        for key, node in self._values.entries(options.get("sources"), options.what("sources")):
            column = self._names.column(key, ("relations",), f"{options.owner} has sources by")
            if column and self._is_new(column, key, options.owner, given, {}):
                what = f"the sources of '{column.name.declared}'"
                self._values.check_comment(node, what, WORD, "write the entities' paths")
                paths = self._values.names(node, what)
                sources[column] = [self._reader.path(path, at) for path in paths]

    def _links(self, column: Column, node: Node, at: Position) -> Iterator[Link]:
        what, many = f"relation '{column.name.declared}'", self._names.many.get(column)
        if not many:
            if isinstance(node, Text):
                yield Link(self._reader.path(node, at))
            else:
                self._values.mismatch(
                    node, what, "the path of one entity", "for several, the schema needs 'many: true'"
                )
            return
        for target, data in self._values.named_entries(node, what):
            if not many.data and not _is_empty(data):
                self._report.error(data.location, f"{what} has no fields to set")
            yield Link(
                self._reader.path(target, at),
                many.data and self._reader.whole(None, data, many.data, what, at),
            )

    def _set_args(self, recipe: Recipe, options: Options, node: Node, at: Position) -> None:
        if recipe.restored:
            options.refuse("args", "it is restored, so on_create does not run", "write 'restored: false'")
        elif recipe.type and recipe.type.args:
            recipe.args = self._reader.whole(recipe.args, node, recipe.type.args, options.what("args"), at)
        elif not recipe.incomplete and not _is_empty(node):
            reason = f"'{recipe.type.column.name.declared}' takes none" if recipe.type else "it has no type"
            options.refuse("args", reason)

    def _set_children(self, recipe: Recipe, options: Options, inherits: bool, at: Position) -> None:
        entries = self._values.entries(options.get("children"), options.what("children"))
        inherited = recipe.children
        named = [entry for entry in entries if entry[0].value in inherited] if inherited else []
        overrides = {
            key.value: (key, self._options(key, node, "child"))
            for key, node in self._labelled(named, "child")
        }
        if replaced := [key for key, own in overrides.values() if "prefab" in own]:
            recipe.note_removals(replaced)
        inside = Position(at.depth + 1, at.prefab)

        def children() -> Iterator[Recipe]:
            self._depth += 1
            self._check_nesting(recipe.key, self._depth, 0)
            for label, base in inherited.items():
                yield self._recipe(*overrides[label], base, inside) if label in overrides else base
            for key, node in self._labelled(entries, "child") if len(entries) > len(named) else ():
                if key.value in inherited:
                    continue
                own = self._options(key, node, "child")
                if inherits and not (recipe.incomplete or "type" in own or "prefab" in own):
                    message = f"the prefab of {options.owner} has no child {quote(key.value)}"
                    hint = suggest(key.value, inherited, "to add a child, give it a 'type' or a 'prefab'")
                    self._report.error(key.location, message, hint)
                yield self._recipe(
                    key, own, Recipe(key, incomplete=True) if recipe.incomplete else None, inside
                )
            self._depth -= 1

        recipe.children, recipe.count, recipe.height = {}, 1, 0
        if not at.prefab:
            recipe.unread_children = self._counted_children(recipe.key, children(), at.depth)
            return
        for child in children():
            recipe.children[child.key.value] = child
            self._reader.of_prefabs.add(id(child))
            recipe.count += child.count
            recipe.height = max(recipe.height, child.height + 1)
            recipe.nesting = max(recipe.nesting, child.nesting)
            self._check_count(recipe.count, child.key)

    def _counted_children(self, parent: Text, children: Iterator[Recipe], level: int) -> Iterator[Recipe]:
        for child in children:
            self._check_nesting(parent, level + child.height, 0)
            yield self._counted(child)

    def _usual_via(self, child: Recipe, owner: str) -> Column | None:
        destroying = self._names.destroying
        if len(destroying) == 1:
            return destroying[0]
        if not child.incomplete:
            hint = "name one with 'via', or give a relation in the schema 'on_target_destroyed: destroy'"
            if destroying:
                hint = "write " + one_of(f"'via: {column.name.declared}'" for column in destroying)
            self._report.error(
                child.key.location, f"{owner} needs a relation that links it to its parent", hint
            )
        child.incomplete = True
        return None

    def _singletons(self, root: Options) -> dict[Singleton, tuple[Text, Written]]:
        found: dict[Singleton, tuple[Text, Written]] = {}
        for key, node in self._values.entries(root.get("singletons"), "'singletons'"):
            singleton = self._names.singleton(key)
            if singleton in found:
                self._values.repeated(key, found[singleton][0], f"the scene sets '{key.value}' twice")
            elif singleton:
                what = f"singleton '{singleton.value.name.declared}'"
                value = self._reader.whole(None, node, singleton.value, what, Position(0))
                if not is_nothing(node):
                    found[singleton] = key, value
        return found


def _is_empty(node: Node) -> bool:
    return (
        is_nothing(node)
        or (isinstance(node, Map) and not node.entries)
        or (isinstance(node, List) and not node.items)
    )


def _may_be_entity(node: Node) -> bool:
    return _is_empty(node) or (
        isinstance(node, Map) and any(key.value in _ENTITY_KEYS for key, _ in node.entries)
    )


def _label_fault(label: str, node: Node) -> str:
    if not label or label in (".", "..") or "/" in label or "\0" in label:
        return "a name is one part of a path: it cannot be empty, '.' or '..', or hold '/' or a zero byte"
    if len(label.encode()) > limits.LABEL_BYTES:
        return f"a name may have at most {limits.LABEL_BYTES} bytes"
    return slips.missing_space(label) if is_nothing(node) else ""
