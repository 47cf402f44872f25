components:
  Tiles: {capacity: 2, fields: {cells: "u8[300000]", height: {type: i32, default: 7}}}
  Planet: {fields: {cells: "u8[67108864]"}}
events:
  Photo: {fields: {pixels: "u8[300000]"}}
entity_types:
  Level: {components: [Tiles]}
systems:
  Develop: {event: Photo}
