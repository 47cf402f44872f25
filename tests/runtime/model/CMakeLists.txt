# Several times, as a schema with few features takes short cuts. WEFT_MODEL_SEEDS=n runs more seeds, and
# WEFT_MODEL_FIRST=n begins with another.
file(GLOB core CONFIGURE_DEPENDS *.c)
file(GLOB features CONFIGURE_DEPENDS features/*.c)
weft_add_test(model SCHEMA plain/game.yaml SOURCES ${core} LIBRARIES weft_reload Weft::inspector)
weft_add_test(model_with_features SCHEMA features/game.yaml SOURCES ${core} ${features}
    LIBRARIES weft_reload Weft::inspector LABELS threads)
weft_add_scenes(model_with_features ECS model_with_features_game SCENES features/convoy.scene.yaml)
weft_add_test(model_with_stamps SCHEMA tracked/game.yaml SOURCES ${core} ${features}
    LIBRARIES weft_reload Weft::inspector LABELS threads)
add_dependencies(model_with_stamps model_with_features) # for its scenes

file(GLOB twins CONFIGURE_DEPENDS twins/*.c)
weft_add_test(model_twins SCHEMA twins/tracked.yaml twins/untracked.yaml SOURCES ${twins} LABELS threads)
