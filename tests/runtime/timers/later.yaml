components:
  Speed: {renamed_from: Haste, timed: Live, fields: {factor: i64}}
  Shield: {timed: Live}
  Stunned: {timed: Live}
  Calm:
  Flash: {timed: Live, local: true}
  Crop: {fields: {timer: u64, number: u32}}

events:
  Chime: {timed: Live, local: true, fields: {about: entity}}
  Grown:
    renamed_from: Ripen
    timed: true
    fields: {size: {type: f32, default: 7}, number: f64, plant: {type: entity, renamed_from: crop}}

phases:
  Live: {renamed_from: Play}
