capacity: 2000
types:
  Reference:
    doc: A handle, with the serial number of the entity that it was meant for.
    fields: {entity: entity, serial: i32, lives: i32}
components:
  Serial: {doc: No two entities of a test ever have the same., fields: {number: i32}}
  Heavy: {doc: Changes where compaction puts an entity.}
  Order: {fields: {self: Reference, target: Reference}}
  Selected: {local: true}
  Mesh: {local: true, hooks: [attach, detach], fields: {owner: i32, looks_at: Reference}}
  Trail: {local: true, list: Reference}
  Label: {local: true, fields: {owner: i32}}
  Portrait: {local: true, capacity: 2, doc: Too large to lie in a chunk., fields: {pixels: "u8[5000]", of: entity}}
  Glow: {local: true, fields: {pixels: "u8[5000]", power: {type: i32, default: 6}}}
  Body: {local: true, fields: {number: i32}}
entity_types:
  Rock: {components: [Serial]}
  Lamp: {components: {Serial: , Selected: , Mesh: {owner: 4}, Trail: , Label: {owner: 5}, Body: , Glow: }}
families:
  Bodiless: {all: Lamp, none: Body}
singletons:
  Camera: {local: true, fields: {follows: Reference}}
  Cache: {fields: {nearest: {type: entity, transient: true}}}
events:
  Click: {local: true, fields: {on: Reference}}
relations:
  Knows: {many: true}
indexes:
  ByLabel: {key: Label.owner}
