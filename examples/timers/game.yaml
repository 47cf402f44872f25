components:
  Crop: {fields: {name: string(16), ripening: WeftTimer}}
  Watered: {timed: true}

events:
  Ripen: {timed: true, fields: {crop: entity}}

systems:
  Harvest: {event: Ripen}
