weft_add_test(timed SCHEMA game.yaml later.yaml untimed.yaml timeless.yaml retiring.yaml tracking.yaml farm.yaml
    LIBRARIES weft_reload LABELS threads)
weft_add_scenes(timed ECS timed_game SCENES potions.scene.yaml)
weft_add_scenes(timed ECS timed_farm SCENES fuses.scene.yaml)
