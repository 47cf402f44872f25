/* Two mods that declare one of each kind, and a world that uses them all. */
#ifndef WEFT_TESTS_MODS_H
#define WEFT_TESTS_MODS_H

#include "testing.h"

#include <weft/extension.h>

#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})
#define FIELDS(...)                                 \
    .fields = (const WeftFieldDesc[]){__VA_ARGS__}, \
    .field_count = sizeof((const WeftFieldDesc[]){__VA_ARGS__}) / sizeof(WeftFieldDesc)
#define DECLARE(extension, ...) weft_extension_add(extension, &(WeftDeclarationDesc){__VA_ARGS__})

typedef struct Rage {
    bool seen;
    WeftEntity foe;
    int32_t level;
    int32_t mood;
    uint64_t marks;
    char cry[7];
    struct {
        float x, y;
    } spots[2];
    uint8_t by_mood[3];
    WeftRowId weapon;
} Rage;

extern Probe probe;

extern const WeftDeclarationDesc mod_declarations[];
enum { MOD_DECLARATIONS = 10 };

/* It uses the probe. */
WeftExtension *empty_extension(void);
WeftExtension *both_mods(void);

/* With the table's rows. Each destroys the extension, which may be NULL. */
typedef WeftManager *MakeWorld(WeftExtension *extension);
MakeWorld game_with, busy_with;
void load_items(WeftManager *manager);
/* Validates it first. */
void end_world(WeftManager *manager);

typedef struct Cast {
    WeftEntity orc, axe, elf;
} Cast;

/* Three entities, after one that has died. False if any call fails. */
bool populate(WeftManager *manager, Cast *cast);
Rage *rage_of(WeftManager *manager, WeftEntity entity);

int start_test(void **state);
int finish_test(void **state);
#define MOD_TEST(name) cmocka_unit_test_setup_teardown(name, start_test, finish_test)

#endif
