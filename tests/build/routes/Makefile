SOURCES := main.c movement.c decay.c generated/game.weft.c $(wildcard weft/src/*.c)
OBJECTS := $(SOURCES:.c=.o)
CPPFLAGS += -Igenerated -Iweft/include -MMD -MP
CFLAGS += -O2 -std=c11 -pthread -ffp-contract=off

game: $(OBJECTS)
	$(CC) $(CFLAGS) $^ -o $@

$(OBJECTS): | generated/game.weft.h

%.weft.h %.weft.c: game.yaml
	weft generate $< --out generated --depfile generated/game.deps

-include $(OBJECTS:.o=.d) generated/game.deps
