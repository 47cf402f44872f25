/* The kinds of request, and the status. */
#include "inspector/state.h"

#include <weft/internal/system.h>

/* Catching the errors that the inspector's own calls cause. */

/* on_error gets the game's `user`, which the game's callbacks still need. */
#ifdef WEFT_NO_THREADS
static WeftInspector *catcher;
#else
static _Thread_local WeftInspector *catcher;
#endif

void weft_faults_note(WeftStatus status, const char *message, void *user)
{
    if (catcher)
        weft_refuse(catcher, WEFT_ANSWER_REFUSED, message);
    else
        weft_print_error(status, message, user);
}

void weft_faults_catch(WeftInspector *inspector)
{
    catcher = inspector;
    inspector->fault[0] = '\0';
    inspector->games_on_error = inspector->manager->on_error;
    inspector->manager->on_error = weft_faults_note;
}

void weft_faults_release(WeftInspector *inspector)
{
    catcher = NULL;
    inspector->manager->on_error = inspector->games_on_error;
    inspector->games_on_error = NULL;
}

WeftAnswer weft_refuse(WeftInspector *inspector, WeftAnswer answer, const char *message)
{
    if (!inspector->fault[0])
        (void)snprintf(inspector->fault, sizeof inspector->fault, "%s", message);
    return answer;
}

static WeftAnswer ask_status(WeftInspector *inspector, WeftIn *in, WeftOut *out)
{
    const WeftFrameRecording *recording = &inspector->recording;
    (void)in;
    weft_out_number(out, inspector->generation, 4);
    weft_out_text(out, inspector->name);
    weft_out_number(out, inspector->frame, 8);
    weft_out_number(out, inspector->paused, 1);
    weft_out_number(out, weft_view(weft_shown_world(inspector), WEFT_ENTITIES)->count, 4);
    weft_out_double(out, inspector->seconds);
    weft_out_number(out, recording->on, 1);
    weft_out_number(out, recording->budget, 8);
    weft_out_number(out, recording->bytes, 8);
    weft_out_number(out, recording->oldest != NULL, 1);
    weft_out_number(out, recording->oldest ? recording->oldest->number : 0, 8);
    weft_out_number(out, recording->newest ? recording->newest->number : 0, 8);
    weft_out_double(out, recording->oldest ? recording->oldest->seconds : 0);
    weft_out_double(out, recording->newest ? recording->newest->seconds : 0);
    weft_out_number(out, recording->edited, 1);
    weft_out_text(out, recording->refusal);
    weft_out_text(out, recording->read_only);
    weft_out_number(out, weft_is_networked(inspector->manager), 1);
    weft_out_replay(out, inspector);
    return WEFT_ANSWER_OK;
}

static WeftAnswer ask_enable(WeftInspector *inspector, WeftIn *in, WeftOut *out)
{
    WeftSystemId id = weft_in_at_most(in, UINT32_MAX);
    bool enabled = weft_in_at_most(in, 1);
    (void)out;
    if (!weft_in_finished(in))
        return WEFT_ANSWER_INVALID;
    uint32_t in_state = inspector->manager->schema->system_count;
    if (!WEFT_GROW(inspector, inspector->switches, in_state))
        return weft_refuse(inspector, WEFT_ANSWER_REFUSED, "there is not enough memory");
    if (!weft_system_set_enabled(inspector->manager, id, enabled))
        return weft_refuse(inspector, WEFT_ANSWER_INVALID, "there is no such system");
    if (id < in_state)
        inspector->switches[id] = enabled ? WEFT_SWITCH_ON : WEFT_SWITCH_OFF;
    return WEFT_ANSWER_OK;
}

/* By their number in the protocol. Those from FIRST_EDIT to LAST_EDIT change entities. */
enum { FIRST_FOR_ONE_SCHEMA = 2, LAST_READ = 9, FIRST_EDIT = 19, LAST_EDIT = 22 };
static WeftRequest *const requests[] = {
    ask_status,
    weft_ask_schema,
    weft_ask_counts,
    weft_ask_lookup,
    weft_ask_cells,
    weft_ask_entity,
    weft_ask_items,
    weft_ask_links,
    weft_ask_search,
    weft_ask_save,
    weft_ask_prefabs,
    weft_ask_schedule,
    weft_ask_memory,
    weft_ask_pause,
    ask_enable,
    weft_ask_record,
    weft_ask_seek,
    weft_ask_branch,
    weft_ask_history,
    [FIRST_EDIT] = weft_ask_set,
    weft_ask_splice,
    weft_ask_change,
    weft_ask_spawn_prefab,
    weft_ask_timers,
    weft_ask_rows,
    weft_ask_replay_seek,
    weft_ask_traffic,
    weft_ask_trees,
};

static WeftAnswer edit(WeftInspector *inspector, WeftRequest *request, WeftIn *in, WeftOut *out)
{
    WeftFrameRecording *recording = &inspector->recording;
    bool is_recorded = recording->on && !recording->shown;
    if (recording->viewer)
        return weft_refuse(inspector, WEFT_ANSWER_REFUSED, "this frame can only be read");
    if (is_recorded)
        weft_blame_look(inspector, WEFT_CAUSE_OUTSIDE);
    WeftAnswer answer = request(inspector, in, out);
    if (is_recorded)
        weft_blame_look(inspector, WEFT_CAUSE_INSPECTOR);
    recording->edited |= recording->shown && answer == WEFT_ANSWER_OK;
    return answer;
}

/* A request that reads entities sees the frame that is shown, even where the game cannot go there. */
static WeftAnswer read_shown(WeftInspector *inspector, WeftRequest *request, WeftIn *in, WeftOut *out)
{
    WeftManager *game = inspector->manager;
    inspector->manager = weft_shown_world(inspector);
    WeftAnswer answer = request(inspector, in, out);
    inspector->manager = game;
    return answer;
}

static WeftAnswer dispatch(WeftInspector *inspector, WeftIn *in, WeftOut *out)
{
    uint32_t kind = weft_in_at_most(in, sizeof requests / sizeof *requests - 1);
    uint32_t generation = weft_in_at_most(in, UINT32_MAX);
    if (in->malformed)
        return WEFT_ANSWER_INVALID;
    if (kind >= FIRST_FOR_ONE_SCHEMA && generation != inspector->generation)
        return weft_refuse(inspector, WEFT_ANSWER_STALE, "the game has been reloaded");
    WeftRequest *request = requests[kind];
    bool reads = (kind >= FIRST_FOR_ONE_SCHEMA && kind <= LAST_READ) || request == weft_ask_timers ||
                 request == weft_ask_trees;
    WeftAnswer answer = kind >= FIRST_EDIT && kind <= LAST_EDIT ? edit(inspector, request, in, out)
                        : reads                                 ? read_shown(inspector, request, in, out)
                                                                : request(inspector, in, out);
    if (answer == WEFT_ANSWER_OK && out->failed)
        return weft_refuse(inspector, WEFT_ANSWER_REFUSED, "the answer is too large to send");
    return answer != WEFT_ANSWER_OK || weft_in_finished(in) ? answer : WEFT_ANSWER_INVALID;
}

void weft_request_answer(WeftInspector *inspector, WeftIn *in, WeftOut *out)
{
    static const char *const plain_faults[] = {[WEFT_ANSWER_INVALID] = "the request is malformed",
                                               [WEFT_ANSWER_DEAD] = "the entity is not alive",
                                               [WEFT_ANSWER_REFUSED] = "the game has refused that",
                                               [WEFT_ANSWER_STALE] = ""};
    size_t start = out->size;
    weft_out_number(out, WEFT_ANSWER_OK, 1);
    weft_faults_catch(inspector);
    WeftAnswer answer = dispatch(inspector, in, out);
    weft_faults_release(inspector);
    if (answer == WEFT_ANSWER_OK)
        return;
    weft_out_cut(out, start);
    weft_out_number(out, answer, 1);
    weft_out_text(out, inspector->fault[0] ? inspector->fault : plain_faults[answer]);
}
