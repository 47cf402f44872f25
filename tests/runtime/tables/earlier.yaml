# The same game, a version before. earlier.scene and earlier.save were made with it, and must never change.
types:
  Stack: {fields: {item: Item, count: u8}}
  Ware: {enum: [plank, ash]}

tables:
  Item: {fields: {price: i16, weight: f32, burns_to: Item, drops: prefab}}
  Formula: {fields: {needs: {list: Stack}, makes: Item}}

components:
  Carries: {fields: {item: Item}}
  Worth: {fields: {coins: i32}}
  Sign: {fields: {shows: string(12), sells: Ware, noted: Item, slots: "Stack[3]"}}
  Bag: {list: Stack}
