# format1.replay was recorded with this schema, rules.c and items.scene.yaml, so none of them may change.
types:
  Stance: {enum: [low, level, high]}
  Pad: {fields: {turn: i8, fire: bool, stance: Stance, say: string(8), aim: entity, item: Item}}

network: {input: Pad, players: 2, rate: 10}

tables:
  Item: {fields: {price: i32}}

components:
  Body: {fields: {x: f32, y: f32, angle: f32}}
  Purse: {fields: {sum: u32}}
  Fuse: {fields: {left: f32}}

singletons:
  Dice: {fields: {state: u64, frame: u32}}

events:
  Bang: {local: true, fields: {frame: u32}}

entity_types:
  Ship: {components: [Body, Purse, Owner]}
  Spark: {components: [Body, Fuse]}

systems:
  Fly: {write: [Body, Purse, Dice], read: [Owner, Players]}
  Fade: {parallel: true, write: [Body, Fuse]}
  Count: {write: Dice}
  Hear: {local: true, event: Bang}
  Draw: {local: true}
