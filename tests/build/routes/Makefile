SOURCES := main.c movement.c decay.c generated/game.weft.c $(wildcard weft/src/*.c)
OBJECTS := $(SOURCES:.c=.o)
CPPFLAGS += -Igenerated -Iweft/include -MMD -MP
CFLAGS += -std=c11 -pthread -ffp-contract=off

game: $(OBJECTS)
	$(CC) $(CFLAGS) $^ -o $@

$(OBJECTS): | generated/game.weft.h

%.weft.h %.weft.c: $(wildcard *.yaml) weft/include/weft/weft.h
	weft generate game.yaml --out generated

-include $(OBJECTS:.o=.d)
