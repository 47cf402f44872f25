capacity: 3000

components:
  Health: {fields: {hp: {type: i32, default: 5}, armour: u8}}
  Place: {fields: {x: f32}}
  Torch: {hooks: [attach, detach], fields: {fuel: u8}}
  Crown: {capacity: 70, fields: {gems: u8}}
  Frozen:

relations:
  ChildOf: {on_target_destroyed: destroy}

entity_types:
  Rock: {components: [Place]}
  Troll: {components: [Place, Health, Frozen]}
  King: {components: [Place, Crown]}
  Guard: {components: [Torch]}

families:
  Thawed: {all: Place, none: Frozen}
  Notable: {any: [Crown, Health]}
