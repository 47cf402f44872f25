/* An entity stays the same entity to whatever keeps its handle outside the state, and no other is taken for
 * it. */
#include "fixture.h"

size_t meshes;
int32_t next_serial = 1;

WeftEntity numbered(GameWorld *owner, WeftEntity entity)
{
    game_serial_set(owner, entity, (GameSerial){next_serial++});
    return entity;
}

void game_mesh_on_attach(UNUSED GameWorld *owner, UNUSED WeftEntity entity, UNUSED GameMesh *mesh)
{
    meshes++;
}

void game_mesh_on_detach(UNUSED GameWorld *owner, UNUSED WeftEntity entity, UNUSED GameMesh *mesh)
{
    meshes--;
}

int main(void)
{
    return test_cases() + test_histories() + test_type_locals();
}
