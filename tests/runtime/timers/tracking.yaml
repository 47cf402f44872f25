components:
  Haste: {timed: true, tracked: true, fields: {factor: i32}}

events:
  Ripen: {timed: true, fields: {number: u32}}
