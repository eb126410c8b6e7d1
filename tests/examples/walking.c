/* The example game's player cannot walk through its trees. */
#include "support/test.h"

#include <math.h>

#include "game_land.h"
#include "player.h"
#include "trees.h"

static void a_trunk_stops_the_player_at_any_speed(void **state)
{
    (void)state;
    terrain_error error;
    game_land land = {0};
    assert_ok(land_open(&land, &error), error);
    double x = 0, z = 0;
    land_find_clearing(&land, &x, &z);
    game_trunk trunks[8];
    assert_int_equal(trees_find_trunks(land.world, x, z, 64, trunks, 8), 8);
    for (int i = 0; i < 8; i++) {
        /* Straight at it, from the south. */
        game_player player = {.eye = {trunks[i].x, 0, trunks[i].z + 1.2}};
        for (int steps = 0; steps < 1 << i; steps++)
            player_walk(&player, land.world, 2.0 / (1 << i), 0);
        assert_true(fabs(player.eye[2] - trunks[i].z - trunks[i].radius - 0.3) < 0.01);
    }
    land_close(&land);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_trunk_stops_the_player_at_any_speed)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
