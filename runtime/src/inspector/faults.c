/* Catching the errors that the inspector's own calls cause. */
#include "inspector/state.h"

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
