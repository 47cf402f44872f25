doc: The game before any system had `changed`, or any component was local.
components:
  Health: {fields: {points: i32}}
  Tint: {fields: {level: i32}}
