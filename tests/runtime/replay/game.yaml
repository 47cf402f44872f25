components:
  Gun: {fields: {last_shot: entity}}
  Sign: {fields: {text: string(600)}}
  Unit:
singletons:
  Census: {fields: {units: i32, recruiting: {type: bool, transient: true}}}
relations: [ChildOf]
entity_types:
  Bullet: {callbacks: [create]}
  Barracks: {callbacks: [restore]}
