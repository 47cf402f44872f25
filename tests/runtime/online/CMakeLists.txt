string(REPEAT "1234567, " 200000 cells)
file(CONFIGURE OUTPUT large.scene.yaml CONTENT "tables: {Layer: {large: {cells: [${cells}9]}}}\n")

weft_add_strict_library(online_game SCHEMA game.yaml)
weft_add_test(online LIBRARIES online_game SOURCES main.c party.c tables.c mods.c timers.c restarts.c)
weft_add_scenes(online ECS online_game
    SCENES items.scene.yaml edited.scene.yaml mod.scene.yaml "${CMAKE_CURRENT_BINARY_DIR}/large.scene.yaml")
