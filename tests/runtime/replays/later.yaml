# A later version of game.yaml.
types:
  Stance: {enum: [high, prone, low, level]}
  Pad:
    fields:
      item: Item
      steer: {type: i32, renamed_from: turn}
      boost: {type: u8, default: 7}
      stance: Stance
      say: string(16)
      aim: entity

network: {input: Pad, players: 3, rate: 10}

tables:
  Item: {fields: {price: i32}}

components:
  Body: {fields: {x: f32, y: f32, angle: f32}}
  Purse: {fields: {sum: u32}}
  Fuse: {fields: {left: f32}}

singletons:
  Dice: {fields: {state: u64, frame: u32}}

entity_types:
  Ship: {components: [Body, Purse, Owner]}
  Spark: {components: [Body, Fuse]}

retired: [Pad.fire]
