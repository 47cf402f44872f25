doc: A village that runs by itself, to try the inspector on.

types:
  Vec2: {fields: {x: f32, y: f32}}
  Colour: {fields: {r: u8, g: u8, b: u8}}
  Texture: {c_type: void *, opaque: true}
  Crop: {doc: What grows here., enum: [wheat, beans, apples]}
  Skill: {enum: [farming, trading, fighting]}
  Temper: {enum: [calm, cheerful, grumpy]}
  Trait: {doc: What sets a villager apart., flags: [early_riser, strong, lucky]}

components:
  Position:
    doc: Where it is, in metres from the well.
    fields:
      x: {type: f32, doc: To the east.}
      y: {type: f32, doc: To the north.}
  Velocity: {doc: In metres per second., fields: {x: f32, y: f32}}
  Name: {doc: What the others call it., list: char}
  Health:
    doc: Hunger takes points away, and rest brings them back.
    fields:
      points: {type: i32, default: 100, doc: A villager rests below 40.}
      most: {type: i32, default: 100}
  Person:
    doc: One field of every kind.
    fields:
      motto: {type: string(24), default: Early to bed}
      initial: {type: char, default: V}
      temper: Temper
      traits: Trait
      skills: {type: "u8[Skill]", doc: From 0 to 255.}
      coat: {type: Colour, default: {r: 120, g: 80, b: 40}}
      married: bool
      home: {type: entity, doc: The house that it sleeps in.}
      debt: i64
      seed: {type: u64, doc: Its own random numbers.}
      luck: {type: f64, default: 0.5}
      mood: i8
      height: {type: i16, default: 170}
      age: u16
      steps: {type: u32, transient: true, doc: Not saved.}
  Garden: {fields: {beds: "Crop[2][3]"}}
  Route: {doc: The places that it walks round., list: Vec2}
  Basket: {list: Crop, max: 8}
  Tool: {fields: {wear: f32, picture: Texture}}
  Lantern: {doc: It has a detach hook. While one exists the past can only be read., fields: {picture: Texture}, hooks: [detach]}
  Hungry: {doc: It has less than half of its health.}
  Away: {doc: No system sees it., disables: true}
  Selected: {local: true}

states:
  Activity: [Working, Resting]

relations:
  PartOf: {doc: It goes when its target does., on_target_destroyed: destroy}
  Likes: {doc: Who its friends are., many: true, fields: {amount: {type: i32, default: 1}}}

singletons:
  Calendar:
    doc: The time in the village.
    fields: {day: u32, hour: {type: f32, default: 6}, season: {type: string(8), default: spring}}
  Prices: {doc: By crop., list: u16}
  Notice: {list: char}

entity_types:
  House: {components: [Name, Position, Garden]}
  Villager: {doc: Works until tired., components: [Name, Position, Velocity, Health, Person, Route, Basket, Working]}
  Bee: {doc: There can be a million., components: [Position, Velocity]}

families:
  Movers: {doc: All that can move., all: [Position, Velocity]}
  Workers: {all: [Person, Working], none: Hungry}

phases:
  Think: {}
  Physics: {rate: 60}

systems:
  Clock: {phase: Think, doc: A day lasts a minute., write: Calendar}
  Walk: {phase: Think, doc: Steers along the route., read: [Position, Route, Calendar], write: [Velocity, Person], all: Working}
  Tire: {phase: Think, write: Health, all: Working, interval: 0.1}
  Rest: {phase: Think, write: [Health, Velocity], all: Resting, interval: 0.1}
  Harvest: {phase: Think, write: Basket, all: Working, interval: 2}
  Swarm: {phase: Physics, doc: Draws bees to the well., read: Position, write: Velocity, all: Bee, parallel: true}
  Move: {phase: Physics, read: Velocity, write: Position, parallel: true}
