components:
  Health: {tracked: true, fields: {points: i32}}
  Noticed: {fields: {here: i32, on_threads: i32}}

entity_types:
  Tree: {components: [Health, Noticed]}

systems:
  Notice: {changed: Health, write: Noticed}
  NoticeOnThreads: {parallel: true, changed: Health, write: [Health, Noticed]}
