#include "shared.h"

int main(void)
{
    return test_loading() + test_references() + test_updates() + test_saving();
}
