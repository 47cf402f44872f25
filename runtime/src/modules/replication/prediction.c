#include "modules/replication/prediction.h"

#include "modules/replication/floats.h"
#include "schedule/system.h"
#include "value/compare.h"

#include <weft/internal/system.h>

bool weft_prediction_init(WeftPrediction *prediction, WeftSession *session)
{
    prediction->session = session;
    return weft_input_queue_init(&prediction->inputs.ring, session);
}

static void forget_guesses(WeftPrediction *prediction)
{
    while (prediction->count)
        weft_release(prediction->session->memory, prediction->guesses[--prediction->count].values);
}

void weft_prediction_free(WeftPrediction *prediction)
{
    if (!prediction->session)
        return;
    forget_guesses(prediction);
    weft_release(prediction->session->memory, prediction->guesses);
    weft_release(prediction->session->memory, prediction->spare);
    weft_input_queue_free(&prediction->inputs.ring, prediction->session);
}

void weft_prediction_reset(WeftPrediction *prediction)
{
    weft_prediction_undo(prediction);
    forget_guesses(prediction);
    weft_input_log_reset(&prediction->inputs);
    prediction->has_followed = false;
}

/* ---- Keeping values */

enum { SERVED = WEFT_KEPT_INPUTS };

#define WEFT_EACH_GUESS(guess, prediction)                                                        \
    for (WeftGuess *guess = (prediction)->guesses;                                                \
         (prediction)->count && (guess) < (prediction)->guesses + (prediction)->count; (guess)++) \
        if (weft_has((prediction)->session->manager, (guess)->id, (guess)->entity))

static unsigned char *kept_value(const WeftManager *manager, const WeftGuess *guess, uint32_t index)
{
    return guess->values + index * manager->schema->columns[guess->id].size;
}

static unsigned char *present_value(const WeftManager *manager, const WeftGuess *guess)
{
    return weft_value(manager, guess->id, weft_slot(guess->entity), manager->schema->columns[guess->id].size);
}

static void keep_value(const WeftManager *manager, const WeftGuess *guess, uint32_t index)
{
    memcpy(kept_value(manager, guess, index), present_value(manager, guess),
           manager->schema->columns[guess->id].size);
}

/* What is transient or opaque belongs to hooks, and stays. */
static void bring_back(WeftManager *manager, const WeftGuess *guess, uint32_t index)
{
    const WeftColumnInfo *info = &manager->schema->columns[guess->id];
    weft_reset_unsaved_fields(info->type, kept_value(manager, guess, index), present_value(manager, guess));
    memcpy(present_value(manager, guess), kept_value(manager, guess, index), info->size);
    weft_tell_followers(manager, guess->id, weft_slot(guess->entity));
}

void weft_prediction_undo(WeftPrediction *prediction)
{
    WeftManager *manager = prediction->session->manager;
    if (!prediction->is_ahead)
        return;
    prediction->is_ahead = false;
    WEFT_EACH_GUESS (guess, prediction) {
        if (guess->is_served)
            bring_back(manager, guess, SERVED);
    }
}

static bool guess_precedes(const WeftGuess *guess, uint32_t slot, WeftComponentId id)
{
    return weft_slot(guess->entity) != slot ? weft_slot(guess->entity) < slot : guess->id < id;
}

/* Adds the guess to the new list, with its past if the old list has that at or after `*old`. */
static bool list_guess(WeftPrediction *prediction, size_t *old, size_t *count, uint32_t slot,
                       WeftComponentId id)
{
    WeftManager *manager = prediction->session->manager;
    if (!WEFT_GROW_AHEAD(manager, prediction->spare, *count + 1))
        return false;
    while (*old < prediction->count && guess_precedes(&prediction->guesses[*old], slot, id))
        ++*old;
    WeftGuess guess = {weft_handle(manager, slot), id, false, false, NULL};
    WeftGuess *earlier = *old < prediction->count ? &prediction->guesses[*old] : NULL;
    if (earlier && earlier->entity == guess.entity && earlier->id == id) {
        guess = *earlier;
        earlier->values = NULL;
    } else {
        const WeftType *type = manager->schema->columns[id].type;
        guess.values = weft_allocate(manager->memory, (SERVED + 1) * type->size, type->align);
    }
    prediction->spare[*count] = guess;
    *count += guess.values != NULL;
    return guess.values != NULL;
}

/* Makes the list that of what is owned now. */
static bool list_guesses(WeftPrediction *prediction)
{
    WeftManager *manager = prediction->session->manager;
    size_t old = 0;
    size_t count = 0;
    bool ok = true;
    for (uint32_t block = 0; block < weft_view(manager, weft_network_of(manager)->owner)->length; block++) {
        for (uint64_t owned = weft_predicted_slots(manager, block); owned; owned &= owned - 1) {
            uint32_t slot = block * 64 + weft_lowest_bit(owned);
            WEFT_EACH_PUBLIC_COLUMN (id, manager->schema) {
                if (manager->schema->columns[id].predicted && weft_holds(manager, id, slot))
                    ok = ok && list_guess(prediction, &old, &count, slot, id);
            }
        }
    }
    forget_guesses(prediction);
    WeftGuess *listed = prediction->spare;
    prediction->spare = prediction->guesses;
    prediction->guesses = listed;
    prediction->count = count;
    if (!ok)
        forget_guesses(prediction);
    return ok || weft_out_of_memory(manager, "prediction");
}

/* ---- Running */

/* How often something with that period is due in that input's frame. A clock would need rolling back. */
static uint32_t turns_due(const WeftSession *session, uint32_t number, double period)
{
    if (period <= 0)
        return 1;
    double per_frame = 1 / (weft_network_of(session->manager)->rate * period);
    return (uint32_t)((uint64_t)((number + 1.0) * per_frame + 1e-6) - (uint64_t)(number * per_frame + 1e-6));
}

static void predict_phase(WeftSession *session, WeftPhaseId phase, uint32_t number, bool again)
{
    WeftManager *manager = session->manager;
    double step = manager->schema->phases[phase].step;
    uint32_t steps = manager->schema->phases[phase].manual ? 0 : turns_due(session, number, step);
    for (uint32_t done = 0; done < steps; done++) {
        for (uint32_t position = 0; position < manager->schedule_length; position++) {
            WeftSystemId id = manager->schedule[position];
            const WeftSystemInfo *info = manager->systems[id].info;
            if (!info->predict || info->phase != phase)
                continue;
            double period = info->interval > 0 ? info->interval : step;
            uint32_t turns = info->interval <= 0 ? 1 : done ? 0 : turns_due(session, number, period);
            while (turns--)
                weft_run_provisionally(manager, id, period > 0 ? (float)period : session->dt, again);
        }
    }
}

static void predict_input(WeftPrediction *prediction, const WeftGhostNames *names, uint32_t number,
                          bool again)
{
    WeftSession *session = prediction->session;
    WeftManager *manager = session->manager;
    unsigned char input[WEFT_MOST_INPUT_BYTES];
    memcpy(input, weft_input_at(&prediction->inputs.ring, number), session->input.size);
    weft_names_resolve(names, &session->input, input);
    weft_session_set_player(session, session->desc.local, true, input);
    for (WeftPhaseId phase = 0; phase < manager->schema->phase_count; phase++) {
        weft_deadlines_predict(&prediction->clock, session, phase, number + 1 - prediction->inputs.ring.used);
        predict_phase(session, phase, number, again);
    }
    WEFT_EACH_GUESS (guess, prediction)
        keep_value(manager, guess, (number + 1) % WEFT_KEPT_INPUTS);
}

/* ---- Correcting */

typedef struct Refinement {
    unsigned char *served;
    const unsigned char *guessed;
} Refinement;

/* A rounded float says only which step the true one lies in. A guess in that step is better than its middle,
 * and one that began from a rounded value may be half a step outside. */
static WeftVisit refine_float(void *context, const WeftElement *element)
{
    const Refinement *refinement = context;
    double step = 0;
    for (const WeftElement *each = element; each && step <= 0; each = each->outer)
        step = each->field->step;
    if (step <= 0)
        return WEFT_VISIT_SKIP;
    /* The codec rounds to the greatest power of two within it. */
    step = (WeftBits){.u64 = (WeftBits){.f64 = step}.u64 >> 52 << 52}.f64;
    WeftKind kind = element->field->kind;
    double served = weft_float_load(kind, refinement->served + element->offset);
    double guessed = weft_float_load(kind, refinement->guessed + element->offset);
    double distance = guessed < served ? served - guessed : guessed - served;
    double slack = step / 64;
    if (distance <= step / 2 + slack)
        weft_float_store(kind, refinement->served + element->offset, guessed);
    else if (distance < step - slack)
        weft_float_store(kind, refinement->served + element->offset,
                         served + (guessed < served ? -step : step) / 2);
    return WEFT_VISIT_NEXT;
}

/* Makes the value what it was before the first input that the server has not used. True: the guess was wrong.
 */
static bool rewind_guess(WeftManager *manager, WeftGuess *guess, uint32_t index)
{
    static const WeftVisitor visitor = {.kinds = WEFT_FLOAT_KINDS, .saved_only = true, .enter = refine_float};
    const WeftColumnInfo *info = &manager->schema->columns[guess->id];
    bool was_wrong = false;
    keep_value(manager, guess, SERVED);
    if (guess->has_past && guess->is_served) {
        Refinement refinement = {present_value(manager, guess), kept_value(manager, guess, index)};
        weft_fields_walk(info->type, &visitor, &refinement);
        weft_tell_followers(manager, guess->id, weft_slot(guess->entity));
        was_wrong = weft_values_differ(info->type, refinement.served, refinement.guessed, NULL, NULL);
    } else if (guess->has_past) {
        bring_back(manager, guess, index);
    }
    keep_value(manager, guess, index);
    guess->has_past = true;
    return was_wrong;
}

static void predict_again(WeftPrediction *prediction, const WeftGhostNames *names)
{
    WeftSession *session = prediction->session;
    WeftManager *manager = session->manager;
    const WeftInputLog *inputs = &prediction->inputs;
    bool was_wrong = false;
    WEFT_EACH_GUESS (guess, prediction) {
        guess->is_served = manager->schema->columns[guess->id].replicate &&
                           names->name_of(names->side, guess->entity, &(uint64_t){0}) == WEFT_KNOWN;
        was_wrong |= rewind_guess(manager, guess, inputs->ring.used % WEFT_KEPT_INPUTS);
    }
    prediction->is_ahead = true;
    session->stats.rollbacks += was_wrong;
    for (uint32_t number = inputs->ring.used; number != inputs->next; number++) {
        predict_input(prediction, names, number, true);
        session->stats.frames_repeated += prediction->count > 0;
    }
    /* What is local has had those inputs once. */
    WEFT_EACH_GUESS (guess, prediction) {
        if (manager->schema->columns[guess->id].local)
            bring_back(manager, guess, SERVED);
    }
}

bool weft_prediction_step(WeftPrediction *prediction, const WeftGhostNames *names, const unsigned char *input)
{
    WeftSession *session = prediction->session;
    weft_systems_schedule(session->manager);
    if (!prediction->is_ahead && list_guesses(prediction))
        predict_again(prediction, names);
    if (!weft_input_log_add(&prediction->inputs, session, names, input))
        return false;
    /* Without room for the server's values, the input is only sent. */
    if (prediction->is_ahead)
        predict_input(prediction, names, prediction->inputs.next - 1, false);
    return true;
}
