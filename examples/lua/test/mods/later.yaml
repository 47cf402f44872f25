# The game after an edit, which moves every id.
prefix: later
imports: ../../mods/game.yaml

components:
  Mana: {fields: {points: i32}}

singletons:
  Weather: {fields: {rain: f32}}

events:
  Thunder:
