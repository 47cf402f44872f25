# before.yaml with other readers, clocks, defaults and lengths.
prefix: after

types:
  Kind: {enum: [nothing, sword]}
  Handle: {c_type: int, opaque: true}
  Item:
    fields:
      count: {type: i16, default: -1}
      kind: Kind
      name: {type: string(8), default: empty}
      gems: "u8[1]"

components:
  Marked:
  Body: {fields: {hp: i32, armor: {type: i32, default: 2}, speed: {type: f32, transient: true}, handle: Handle}}
  Bag:
    fields:
      items: "Item[2]"
      slots: {type: "i32[2]", default: [5, 5]}
      steps: {type: "i32[2]", default: [1, 2]}
  Diary: {fields: {days: "u8[2]", text: string(4)}}
  Held: {fields: {kind: u8}}
  Lock:
    fields:
      old_code: {type: string(8), renamed_from: code}
      number: i32

singletons:
  Purse: {fields: {paid: i32, logged: i32, ticks: i32}}
  Weather: {fields: {rain: u8}}

entity_types:
  Boss: {args: {minion: Body}, components: {Marked: , Diary: , Body: {hp: 500, armor: 50, speed: 9}}}
  Imp: {components: {Body: {armor: 0}}}
  Ghost: {args: {former: Body}}

phases:
  Update:
  Step: {rate: 60}

events:
  Gold: {fields: {amount: i32}}
  Gift: {fields: {amount: i32}}

systems:
  Log: {phase: Update, event: Gold, write: Purse}
  Credit: {phase: Update, event: Gold, write: Purse}
  Open: {phase: Update, event: Gift, write: Purse}
  Tick: {phase: Update, interval: 1, write: Purse}

retired: [Diary.days, Diary.text]
