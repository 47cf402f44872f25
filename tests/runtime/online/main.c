#include "party.h"

int main(void)
{
    return run_table_tests() + run_mod_tests() + run_timer_tests() + run_restart_tests() != 0;
}
