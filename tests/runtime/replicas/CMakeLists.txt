weft_add_strict_library(replicas_game SCHEMA game.yaml)

weft_add_test(replicas LIBRARIES replicas_game LABELS portable SOURCES replicas.c)
weft_add_scenes(replicas ECS replicas_game SCENES items.scene.yaml)
