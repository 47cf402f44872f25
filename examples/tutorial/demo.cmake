weft_add_executable(demo ECS game_ecs SOURCES demo.c bullets.c aliens.c hits.c)
weft_add_scenes(demo ECS game_ecs SCENES level.scene.yaml)
target_link_libraries(demo PRIVATE Weft::inspector)
