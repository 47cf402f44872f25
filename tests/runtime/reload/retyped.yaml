# Gives the texture of game.yaml another C type of the same size.
types:
  Texture: {c_type: "int *", opaque: true}

components:
  Sprite: {fields: {texture: Texture}}

singletons:
  Window: {local: true, fields: {frames: i32}}
  Score: {fields: {points: i32}}

retired: [Score.shown, Window.icons]
