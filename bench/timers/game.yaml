events:
  Ripen: {timed: true, fields: {crop: u64}}
