#include "match.h"

int main(void)
{
    return run_prediction_tests() + run_event_tests() + run_state_tests() + run_model_tests() +
               run_guard_tests() !=
           0;
}
