types:
  Size: {fields: {x: f32, y: f32}}
  Rarity: {enum: [common, rare, unique]}
tables:
  Item:
    fields: {title: string(32), price: i32, weight: f32, rarity: Rarity, burns: bool, burns_to: Item, size: Size, levels: {list: u8}}
