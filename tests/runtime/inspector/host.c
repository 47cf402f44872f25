/* A server with players 0 and 2, under the inspector, until it is stopped. Player 2 has gold. */
#include "host.weft.h"

#include <stdio.h>
#include <weft/inspector.h>

enum { NOISY = 50 };

typedef struct Machine {
    uint32_t number;
    HostWorld *world;
    WeftSession *session;
} Machine;

static Machine machines[] = {{.number = WEFT_SERVER}, {.number = 0}, {.number = 2}};

#define EACH_MACHINE(each) \
    for (Machine *each = machines; (each) < machines + sizeof machines / sizeof *machines; (each)++)

static void deliver(uint32_t to, const void *bytes, size_t size, void *sender)
{
    EACH_MACHINE (machine) {
        if (machine->number == to)
            weft_session_receive(machine->session, ((Machine *)sender)->number, bytes, size);
    }
}

int main(void)
{
    EACH_MACHINE (machine) {
        bool is_server = machine->number == WEFT_SERVER;
        WeftSessionDesc desc = {.local = is_server ? 0 : machine->number, .send = deliver, .user = machine};
        machine->world = host_world_create(NULL);
        machine->session = (is_server ? host_server_create : host_client_create)(machine->world, &desc);
    }
    HostWorld *world = machines->world;
    WeftEntity hero = host_entity_create(world);
    host_owner_set(world, hero, (HostOwner){2});
    host_name_set(world, hero, (HostName){"Ann"});
    for (int i = 0; i < NOISY; i++)
        host_noise_add(world, host_entity_create(world));
    if (!weft_inspector_start(host_world_manager(world), NULL))
        return 1;
    (void)puts("serving");
    (void)fflush(stdout);
    for (uint64_t random = 1;;) {
        HOST_EACH (world, Noise, it) {
            random = random * 6364136223846793005U + 1;
            it.noise->bits = (uint32_t)(random >> 32);
        }
        uint32_t frame = ++host_clock_get(world)->frame;
        host_gold_set(world, hero, (HostGold){frame});
        host_bell_emit(world, (HostBell){frame});
        EACH_MACHINE (machine)
            weft_session_step(machine->session, NULL);
    }
}
