# Has no place for the local component Body of game.yaml.
types:
  Texture: {c_type: "const char *", opaque: true}

components:
  Sprite: {fields: {texture: Texture}}

singletons:
  Window: {local: true, fields: {frames: i32}}
  Score: {fields: {points: i32}}

retired: [Score.shown, Window.icons]
