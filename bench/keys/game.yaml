components:
  Id: {fields: {number: u32}}

indexes:
  ById: {key: Id.number}
