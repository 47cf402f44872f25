weft_add_strict_library(moves_old SCHEMA old.yaml)
weft_add_strict_library(moves_game SCHEMA game.yaml)
weft_add_test(moves LIBRARIES moves_old moves_game LABELS portable SOURCES moves.c)
weft_add_scenes(moves ECS moves_old SCENES herd.scene.yaml)
