# Twice, as a schema with relations destroys its entities by another path. WEFT_MODEL_SEEDS=n runs more seeds.
weft_add_test(model SCHEMA plain/game.yaml LIBRARIES weft_reload)
weft_add_test(model_with_relations SCHEMA related/game.yaml LIBRARIES weft_reload)
