weft_add_test(scripting SCHEMA game.yaml plain.yaml local.yaml LABELS portable)
target_include_directories(scripting PRIVATE "${PROJECT_SOURCE_DIR}/runtime/src")
