prefix: game

types:
  Sprite: {fields: {tile: u16, flips: u8, x: f32, y: f32}}
  Tile: {fields: {image: string(32), x: i32, y: i32, width: i32, height: i32}}

tables:
  Item: {fields: {title: string(32), price: i32}}
  Layer: {fields: {order: i32, opacity: f32, sprites: {list: Sprite}}}
  Map: {fields: {width: i32, height: i32, layers: {list: Layer}, tiles: {list: Tile}}}

components:
  Position: {fields: {x: f32, y: f32}}
  Look: {fields: {tile: u16, flips: u8, order: i32}}
  Stock: {fields: {item: Item, count: i32}}

families:
  Visible: {all: [Position, Look]}
  ForSale: {all: [Position, Stock]}
