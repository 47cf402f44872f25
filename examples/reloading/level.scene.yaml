entities:
  left: {type: Wall, components: {Position: [100, 300], Size: [120, 16]}}
  middle: {type: Wall, components: {Position: [260, 200], Size: [120, 16]}}
  right: {type: Wall, components: {Position: [420, 300], Size: [120, 16]}}
