tables:
  Item: {fields: {price: i32, weight: f32}}
  Layer: {fields: {tiles: {list: u32}}}

components:
  Stack: {fields: {item: Item, count: i32}}
  Numbers: {fields: {item: u32, count: i32}}
  Worth: {fields: {coins: i32}}

systems:
  Appraise: {read: Stack, write: Worth}
  AppraiseUnchecked: {read: Stack, write: Worth, enabled: false}
  AppraiseByArray: {read: Numbers, write: Worth}
