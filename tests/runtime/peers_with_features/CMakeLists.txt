weft_add_strict_library(farm_game SCHEMA game.yaml)
weft_add_test(peers_with_features SOURCES main.c rules.c LIBRARIES farm_game LABELS portable)
weft_add_scenes(peers_with_features ECS farm_game SCENES seeds.scene.yaml)
