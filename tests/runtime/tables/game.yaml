capacity: 100

types:
  Stack: {fields: {item: Item, count: {type: u16, default: 1}}}

tables:
  Item: {fields: {title: string(32), price: i32, burns_to: Item, drops: prefab}}
  Recipe:
    renamed_from: Formula
    fields:
      makes: Item
      needs: {list: Stack}
      hint: {list: char}
      seconds: {type: f32, default: 1.5}
  Layer: {fields: {tiles: {list: u32}, names: {list: string(8)}, slab: "u8[2000]"}}

components:
  Carries: {tracked: true, fields: {item: Item}}
  Worth: {fields: {coins: i32}}
  Sign: {fields: {text: string(16), shows: Item, sells: Item, noted: string(16), slots: "Stack[2]"}}
  Bag: {list: Stack, max: 4}
  Nest: {fields: {hatches: prefab}}
  Hover: {local: true, fields: {item: Item}}

singletons:
  Shop: {fields: {offer: Item, seen: {type: Item, transient: true}}}

events:
  Found: {fields: {item: Item}}
  Ripen: {timed: Play, fields: {item: Item}}

relations:
  Owes: {many: true, fields: {item: Item}}
  Knows: {many: true, symmetric: true, fields: {item: Item}}

entity_types:
  Chest: {components: [Worth], args: {holds: Item}, callbacks: [create]}

indexes:
  ByItem: {key: Carries.item}

phases: [Play, {Look: {manual: true}}]

systems:
  Appraise: {phase: Play, parallel: true, read: Carries, write: Worth, lookup: Item}
  List: {phase: Look, read: Carries, order_by: Carries.item}
  Hear: {phase: Look, event: Found}
  Notice: {phase: Look, changed: Sign}

retired: [Item.weight, Item.flint, {Item.twig: timber}]
