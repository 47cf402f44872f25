"""A Hypothesis strategy for schemas that are mostly right, with names and docs chosen to hurt."""

from hypothesis import strategies as st

from weft.checks import reserved, spelling


def words(text):
    return text.split()


NAMES = words("""
    A B x Hit HitDefer hit_box HitBox HitMap HitRow Hit_Span AIState Transform2D Count Dt Args Entities
    Class New Static Int Float Bool Default Errno Near Far Stdin Interface Small Linux Unix Min Max NULL
    EOF TRUE ERROR Assert Update Each Type Family No Id Value Values User Row Span Map Manager Block
    Index It Unused Data Schema Desc WorldTransform EntityType EntityDefer SystemSet Timing Event Weft
    Game Size Uint8T SizeT Offsetof Defined Main Old
""")
FIELD_NAMES = sorted(reserved.KEYWORDS) + words("""
    x y on no null min max near far errno stderr count entity world args unused _pad class_ NULL EOF I
    INFINITY size_t uint8_t int32_t INT32_MAX WeftEntity GameA GameA_family GameA_id GAME_NO_TYPE
    WEFT_OK Vector2 offsetof defined assert
""")
DOC_PIECES = ["*/", "/*", "//", "\\", "??/", "\n", "\r", "\t", "\0", "*", "/", '"', "'", " ", "%s", "#if 0"]
DOC_PIECES += ["{{ x }}", "{% end %}", "é", "速", "\u202e", "\u2028", "@param", "\\u12", "word"]
HEADER = "typedef struct Vector2 { float x, y; } Vector2;\ntypedef struct Texture { short id; } Texture;\n"
FOREIGN = [
    {"c_type": "Vector2", "header": "user.h", "fields": {"x": "f32", "y": {"type": "f32", "default": 2}}},
    {"c_type": "Texture", "header": "user.h", "opaque": True},
    *({"c_type": c, "opaque": True} for c in ("void *", "const char *", "struct Hidden *", "long")),
]

docs = st.lists(st.sampled_from(DOC_PIECES), max_size=6).map("".join)
SCALARS = {
    **{f"i{n}": st.sampled_from([-(1 << n - 1), -1, 0, (1 << n - 1) - 1]) for n in (8, 16, 32, 64)},
    **{f"u{n}": st.sampled_from([0, 1, (1 << n) - 1]) for n in (8, 16, 32, 64)},
    "f32": st.floats(width=32).map(repr),
    "f64": st.floats().map(repr),
    "bool": st.booleans(),
    "char": st.integers(0, 127),
    "entity": st.just(0),
    "string(48)": docs.map(lambda text: text.replace("\0", "")),
}


class Builder:
    def __init__(self, draw):
        self.draw = draw
        self.values = dict(SCALARS)  # a strategy for the defaults of each type
        self.free = self.distinct(NAMES, 36, 36)
        self.spellings = {}  # the constants that have each value

    def distinct(self, pool, least, most):
        unique = (spelling.snake, spelling.pascal)
        return self.draw(st.lists(st.sampled_from(pool), min_size=least, max_size=most, unique_by=unique))

    def some(self, pool, most=2):
        return self.distinct(list(pool), 0, most) if pool else []

    def maybe(self, **strategies):
        return self.draw(st.fixed_dictionaries({}, optional={"doc": docs, **strategies}))

    def section(self, least, most, body):
        names = [self.free.pop() for _ in range(self.draw(st.integers(least, most)))]
        return {name: body(name) for name in names}

    def constants(self):
        constants = {}
        for name in self.some(NAMES, 3):
            value = self.draw(st.sampled_from([1, 2, 3, 5, -(1 << 63), (1 << 64) - 1]))
            constants[name] = self.draw(st.sampled_from([value, {"value": value, **self.maybe()}]))
            self.spellings.setdefault(value, []).append(name)
            for type_ in "f32", "i64" if value < 0 else "u64":
                self.values[type_] |= st.just(name)
        return constants

    def spelt(self, number):
        return st.sampled_from([*self.spellings.get(number, []), number])

    def fields(self, least):
        """The fields, and a strategy for values of the whole struct."""
        fields, values = {}, {}
        for name in self.distinct(FIELD_NAMES, least, 3):
            type_ = self.draw(st.sampled_from(list(self.values)[::-1]))
            dimensions = self.draw(st.sampled_from([(), (), (1,), (3,), (2, 3)]))
            values[name] = self.values[type_]
            for length in reversed(dimensions):
                values[name] = st.lists(values[name], max_size=length)
            type_ += "".join(f"[{self.draw(self.spelt(length))}]" for length in dimensions)
            fields[name] = {"type": type_, **self.maybe(default=values[name], transient=st.booleans())}
        return fields, st.fixed_dictionaries({}, optional=values)

    def type_(self, name):
        kind = self.draw(st.sampled_from(["struct", "enum", "flags", "foreign"]))
        if kind == "foreign":
            self.values[name] = st.none()
            return {**self.draw(st.sampled_from(FOREIGN)), **self.maybe()}
        if kind == "flags":
            values = self.distinct(NAMES, 1, 3)
            self.values[name] = st.lists(st.sampled_from(values), unique=True)
            return {"flags": values, **self.maybe()}
        if kind == "enum":
            values = self.distinct([*NAMES, "2d"], 1, 3)
            self.values[name] = st.sampled_from(values)
            return {
                "enum": [{v: self.maybe(value=st.just(7 * i - 7))} for i, v in enumerate(values)],
                **self.maybe(),
            }
        fields, self.values[name] = self.fields(1)
        return {"fields": fields, **self.maybe()}

    def component(self, name):
        fields, self.overrides[name] = self.fields(0)
        extras = (
            {"align": st.sampled_from([1, 16, 64]), "hooks": st.just(["attach", "detach"])} if fields else {}
        )
        extras |= {"tracked": st.booleans()} if fields else {}
        body = {"fields": fields, **self.maybe(capacity=self.spelt(5), local=st.booleans(), **extras)}
        if fields and "hooks" not in body:
            self.values[name] = self.overrides[name]
        return body

    def list_(self, _):
        item = next(iter(self.fields(1)[0].values()))
        item = {key: value for key, value in item.items() if key in ("type", "default")}
        return {"list": item, **self.maybe(max=self.spelt(5), local=st.booleans(), tracked=st.booleans())}

    def shared_value(self, least, **extras):
        return {"fields": self.fields(least)[0], **self.maybe(local=st.booleans(), **extras)}

    def entity_type(self, schema):
        return {
            "components": {
                name: self.draw(self.overrides[name]) for name in self.some(schema["components"], 3)
            },
            "groups": self.some(schema["groups"]),
            "args": self.fields(0)[0],
            "callbacks": self.some(["create", "update", "destroy", "restore"], 4),
            **self.maybe(),
        }

    def query(self, schema, keys):
        """No name is under two keys, so the terms seldom contradict each other."""
        body = {}
        for name in self.some(
            [n for s in ("components", "groups", "entity_types", "relations") for n in schema[s]], 4
        ):
            body.setdefault(self.draw(st.sampled_from(keys)), []).append(name)
        return body

    def indexes(self, schema):
        paths = {
            f"{name}.{field}": details["type"]
            for name, component in schema["components"].items()
            for field, details in component["fields"].items()
            if details["type"] in SCALARS
        }
        numbers = [path for path, type_ in paths.items() if type_[1:].isdigit()]
        keys = [path for path, type_ in paths.items() if type_[0] != "f"]
        bodies = [{"point": numbers[:3], "cell": 2}] * (len(numbers) > 1) + [{"key": keys[:2]}] * bool(keys)
        return {self.free.pop(): body | self.maybe() for body in bodies if self.draw(st.booleans())}

    def system(self, schema):
        body = self.query(schema, ["write", "read", "all", "any", "none", "optional"])
        if not body and schema["events"]:
            body["event"] = next(iter(schema["events"]))
        elif self.draw(st.booleans()):
            body["order_by"] = list(schema["relations"]) + [
                f"-{name}.{field}"
                for name in body.get("read", [])
                for field, details in schema["components"].get(name, {}).get("fields", {}).items()
                if details["type"] in SCALARS and "(" not in details["type"]
            ]
        data = [name for name, component in schema["components"].items() if component["fields"]]
        if "event" not in body:
            body["changed"] = self.some([name for name in data if name in body.get("read", [])])
        if self.draw(st.booleans()):
            readable = [name for name in [*data, *schema["relations"]] if name not in body.get("write", [])]
            body |= {"parallel": True, "lookup": self.some([*readable, *schema["indexes"]])}
        plain = [
            name
            for name, component in schema["components"].items()
            if component["fields"] and all(field["type"] in SCALARS for field in component["fields"].values())
        ]
        if plain and self.draw(st.booleans()):
            body = {"pure": True, "write": plain[:1], "read": self.some(plain[1:])}
        for name in self.some(schema["singletons"]):
            access = "read" if "pure" in body else self.draw(st.sampled_from(["read", "write"]))
            body.setdefault(access, []).append(name)
        if not body.get("write"):
            body |= self.maybe(local=st.just(True))
        priority = SCALARS["i32"]
        return body | self.maybe(
            priority=priority,
            interval=st.sampled_from([1, 0.25]),
            enabled=st.booleans(),
            hooks=st.just("end"),
        )

    def schema(self):
        self.overrides = {}
        schema = self.maybe(
            capacity=st.sampled_from([1, 1000, 1 << 24]), prefix=st.sampled_from(["g", "MyGame"])
        )
        schema["constants"] = self.constants()
        schema["types"] = self.section(0, 3, self.type_)
        schema["components"] = self.section(1, 5, self.component)
        schema["types"] |= self.section(0, 1, self.type_)  # it may hold components
        schema["singletons"] = self.section(0, 2, lambda _: self.shared_value(1, tracked=st.booleans()))
        schema["events"] = self.section(0, 2, lambda _: self.shared_value(0))
        schema["groups"] = self.section(0, 2, lambda _: self.maybe())
        schema["relations"] = self.section(0, 2, lambda _: self.maybe(on_target_destroyed=st.just("destroy")))
        schema["entity_types"] = self.section(0, 2, lambda _: self.entity_type(schema))
        terms = ["all", "any", "none", "optional"]
        schema["families"] = self.section(0, 2, lambda _: self.query(schema, terms) | self.maybe())
        schema["indexes"] = self.indexes(schema)
        schema["states"] = self.section(0, 1, lambda _: [self.free.pop(), self.free.pop()])
        schema["phases"] = {name: self.maybe(rate=st.just(60)) for name in self.some(NAMES, 1)}
        schema["systems"] = {name: self.system(schema) for name in self.distinct([*NAMES, "World"], 1, 4)}
        schema["components"] |= self.section(0, 2, self.list_) | self.section(
            0, 1, lambda _: {"disables": True}
        )
        schema["singletons"] |= self.section(0, 1, self.list_)
        schema["relations"] |= self.section(
            0, 1, lambda _: {"many": True, "symmetric": self.draw(st.booleans()), "fields": self.fields(0)[0]}
        )
        return schema


@st.composite
def schemas(draw):
    return Builder(draw).schema()
