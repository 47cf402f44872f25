capacity: 100

components:
  Health: {fields: {hp: {type: i32, default: 2}}}
  Shield: {capacity: 3, fields: {charge: {type: i32, default: 5}}}

groups: [Enemies, Flying]

entity_types:
  Grunt: {components: Health, groups: Enemies}
  Bat: {components: Health, groups: [Enemies, Flying]}
  Dove: {components: Health, groups: Flying}

systems:
  Flak: {all: [Enemies, Flying], write: [Health, Shield], optional: Shield}
