components:
  Haste: {fields: {factor: i32}}
