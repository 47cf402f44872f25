imports: [rules.scene.yaml]
map:
  file: square.tmx
  objects: {x: Position.x, y: Position.y, tile: Look.tile, flips: Look.flips, order: Look.order}
  properties: {sells: Stock.item}
  ignore: [notes]
  layers: Layer
  info: Map
