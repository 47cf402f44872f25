network: {input: u8, players: 8}

components:
  Sound: {fields: {id: u32}, hooks: [detach]}
