/* The slot table and the list of wants, against plain arrays. */
#include "support/test.h"

#include "lod/atlas_slots.h"
#include "lod/wanted_tiles.h"
#include "support/random.h"

enum {
    KEYS = 6000
};

static trn_tile_key key_of(int32_t number)
{
    return (trn_tile_key){(trn_layer)(number % 4), number / 4 % 20, number / 80 % 9 * 4000,
                          number / 720};
}

static void slots_find_what_was_claimed_and_keep_what_is_held(void **state)
{
    (void)state;
    static int32_t slot_of[KEYS];
    static int32_t owner[TRN_MAX_SLOTS];
    static bool held[TRN_MAX_SLOTS];
    memset(slot_of, -1, sizeof slot_of);
    memset(owner, -1, sizeof owner);
    trn_host host;
    trn_atlas_slots slots;
    assert_true(trn_host_init(&host, NULL, NULL));
    assert_true(trn_atlas_slots_init(&slots, &host, TRN_MAX_SLOTS, NULL));

    test_random random = {1};
    for (int turn = 0; turn < 200000; turn++) {
        const int32_t number = random_below(&random, KEYS);
        int32_t slot = trn_atlas_slots_find(&slots, key_of(number));
        assert_int_equal(slot, slot_of[number]);
        if (slot != TRN_NO_SLOT) {
            (held[slot] ? trn_atlas_slots_release : trn_atlas_slots_hold)(&slots, slot);
            held[slot] = !held[slot];
        } else if (trn_atlas_slots_have_room(&slots)) {
            slot = trn_atlas_slots_claim(&slots, key_of(number));
            assert_false(held[slot]);
            if (owner[slot] >= 0)
                slot_of[owner[slot]] = TRN_NO_SLOT;
            owner[slot] = number;
            slot_of[number] = slot;
        }
    }
    assert_int_equal(slots.filled, TRN_MAX_SLOTS);
    trn_atlas_slots_free(&slots, &host);
}

static void far_pages_of_edits_keep_their_own_slots(void **state)
{
    (void)state;
    trn_host host;
    trn_atlas_slots slots;
    assert_true(trn_host_init(&host, NULL, NULL));
    assert_true(trn_atlas_slots_init(&slots, &host, 256, NULL));
    for (int32_t i = 0; i < 256; i++) {
        const trn_tile_key key = trn_height_key(0, 7 + i % 16 * 65536, 9 + i / 16 * 65536);
        assert_int_equal(trn_atlas_slots_find(&slots, key), TRN_NO_SLOT);
        const int32_t slot = trn_atlas_slots_claim(&slots, key);
        trn_atlas_slots_set_fade(&slots, slot, 255);
        assert_int_equal(trn_atlas_slots_find(&slots, key), slot);
    }
    trn_atlas_slots_free(&slots, &host);
}

static void wants_are_the_most_needed_each_once(void **state)
{
    (void)state;
    static trn_wanted_tiles wants;
    static float greatest[1000];
    test_random random = {2};
    for (int turn = 0; turn < 3000; turn++) {
        const int32_t number = random_below(&random, 1000);
        const float need = (float)(turn * 7919 % 3001 + 1);
        trn_wanted_tiles_add(&wants, (trn_tile_key){.x = number}, need);
        greatest[number] = need > greatest[number] ? need : greatest[number];
    }
    assert_int_equal(wants.count, TRN_MAX_WANTED);
    for (int32_t rank = 0; rank < TRN_MAX_WANTED; rank++) {
        int32_t best = 0;
        for (int32_t number = 0; number < 1000; number++)
            best = greatest[number] > greatest[best] ? number : best;
        assert_int_equal(wants.list[rank].key.x, best);
        greatest[best] = 0;
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(slots_find_what_was_claimed_and_keep_what_is_held),
        cmocka_unit_test(far_pages_of_edits_keep_their_own_slots),
        cmocka_unit_test(wants_are_the_most_needed_each_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
