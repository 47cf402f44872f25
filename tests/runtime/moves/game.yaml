doc: old.yaml, after its fields have moved.
retired: [Flyer.height]
components:
  Legs: {renamed_from: Walker, fields: {legs: u8}}
  Mover:
    capacity: 200
    fields:
      turns: {type: u8, default: 2}
      pace: {type: f32, default: 1, renamed_from: [Legs.speed, Flyer.speed]}
      follows: {type: entity, renamed_from: Walker.leader}
  Label: {fields: {text: {type: string(8), renamed_from: Walker.name}, filler: "u8[5000]"}}
entity_types:
  Horse: {components: {Legs: , Mover: {turns: 4}}}
indexes:
  ByLabel: {key: Label.text}
