components:
  Haste: {fields: {factor: i32}}
  Shield: {timed: true}

events:
  Ripen: {fields: {crop: entity, number: u32}}
