singletons:
  Wind: {fields: {speed: i32}}

systems:
  Blow: {write: Wind}
