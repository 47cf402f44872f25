weft_add_strict_library(views_game SCHEMA game.yaml)

weft_add_test(views LIBRARIES views_game SOURCES views.c LABELS threads)
