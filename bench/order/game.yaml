components:
  Sprite: {fields: {depth: u32, image: u32}}

singletons:
  Canvas: {fields: {picture: u64}}

systems:
  Draw: {read: [Sprite], write: [Canvas], order_by: [Sprite.depth]}
