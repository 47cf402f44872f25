# Makes the changes of lacking.yaml and retyped.yaml, and lets that data go.
types:
  Texture: {c_type: "int *", opaque: true}

components:
  Sprite: {fields: {texture: Texture}}

singletons:
  Window: {local: true, fields: {frames: i32}}
  Score: {fields: {points: i32}}

retired: [Score.shown, Window.icons, Body, Sprite.texture]
