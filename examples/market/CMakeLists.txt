weft_add_example(market SCHEMA game.yaml SOURCES main.c draw.c ARGS draw save load look)
weft_add_scenes(market ECS market_game SCENES rules.scene.yaml square.scene.yaml)
configure_file(tiles.ppm tiles.ppm COPYONLY)
