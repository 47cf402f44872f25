network: {input: u8, players: 2}
