/* Running and making systems without the generated types. <weft/reflect.h> includes this. */
#ifndef WEFT_SCHEDULE_H
#define WEFT_SCHEDULE_H

#include <weft/types.h>

#ifdef __cplusplus
extern "C" {
#endif

/* As game_update, game_phase_run and game_phase_alpha. */
bool weft_update(WeftManager *manager, float dt);
bool weft_phase_run(WeftManager *manager, WeftPhaseId phase, float dt);
float weft_phase_alpha(const WeftManager *manager, WeftPhaseId phase);

/* Runs one system alone, added and enabled or not. In a bare world, the schema's systems have no body. */
bool weft_system_run(WeftManager *manager, WeftSystemId id, float dt);

/* Give `update`; or `family` and `process`; or `event` and `on_event`. */
typedef struct WeftSystemDesc {
    int32_t priority;
    WeftPhaseId phase;
    void *user;
    void (*update)(WeftManager *manager, float dt, void *user);
    WeftFamilyId family;
    void (*process)(WeftManager *manager, WeftEntity entity, float dt, void *user);
    const char *name; /* copied */
    WeftEventId event;
    /* Hears once of each event that is emitted from now on. `event` lasts for the call. */
    void (*on_event)(WeftManager *manager, const void *event, float dt, void *user);
    bool local; /* it is presentation, as every system of a local phase is */
} WeftSystemDesc;

/* Each acts as the game_system_ call of the same name. An unknown id in a desc is misuse. */
WeftSystemId weft_system_create(WeftManager *manager, const WeftSystemDesc *desc);
bool weft_system_destroy(WeftManager *manager, WeftSystemId id);
bool weft_system_add(WeftManager *manager, WeftSystemId id);
bool weft_system_remove(WeftManager *manager, WeftSystemId id);
bool weft_system_added(const WeftManager *manager, WeftSystemId id);
bool weft_system_set_priority(WeftManager *manager, WeftSystemId id, int32_t priority);
bool weft_system_set_enabled(WeftManager *manager, WeftSystemId id, bool enabled);

#ifdef __cplusplus
}
#endif
#endif
