prefix: old
components:
  Walker: {fields: {legs: u8, speed: i16, name: string(16), leader: entity}}
  Flyer: {fields: {speed: f32, height: f32}}
  Mover: {fields: {turns: u8}}
entity_types:
  Horse: {components: [Walker]}
