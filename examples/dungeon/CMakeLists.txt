weft_add_example(dungeon SCHEMA game.yaml SOURCES main.c ARGS ddddsddddddddddddddd)
weft_add_scenes(dungeon ECS dungeon_game SCENES cellar.scene.yaml crypt.scene.yaml)
