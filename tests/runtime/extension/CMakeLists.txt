weft_add_strict_library(extension_game SCHEMA game.yaml)
weft_add_test(extension SCHEMA whole.yaml busy.yaml LIBRARIES extension_game weft_reload)
weft_add_scenes(extension ECS extension_game SCENES items.scene.yaml)
