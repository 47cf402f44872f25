weft_add_test(codec SCHEMA game.yaml LABELS portable)
target_include_directories(codec PRIVATE "${PROJECT_SOURCE_DIR}/runtime/src")
weft_add_scenes(codec ECS codec_game SCENES items.scene.yaml)
