capacity: 500

components:
  Crop: {tracked: true, fields: {timer: WeftTimer, number: u64}}
  Plans: {list: WeftTimer}
  Scarce: {capacity: 1}

events:
  Ripen: {timed: true, fields: {crop: entity, farmer: entity, rival: WeftTimer}}
  Rain: {timed: true}

relations:
  PartOf: {on_target_destroyed: destroy}
  Owns: {many: true, max_sources: 1}
  Tends: {many: true, symmetric: true, fields: {until: WeftTimer}}

indexes:
  ByTimer: {key: Crop.timer}
