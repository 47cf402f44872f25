prefix: host
network: {input: u8, players: 4, rate: 60}
components:
  Noise: {replicate: all, fields: {bits: u32}}
  Name: {replicate: all, fields: {text: string(32)}}
  Gold: {replicate: owner, fields: {coins: u32}}
singletons:
  Clock: {replicate: all, fields: {frame: u32}}
  Camera: {local: true, fields: {zoom: f32}}
events:
  Bell: {replicate: all, fields: {frame: u32}}
