imports: [../market/rules.scene.yaml]
map:
  file: fair.tmx
  objects: {x: Position.x, y: Position.y, tile: Look.tile, flips: Look.flips, order: Look.order}
  properties: {sells: Stock.item}
  layers: Layer
  info: Map
