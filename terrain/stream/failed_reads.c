#include "stream/failed_reads.h"

#include <math.h>

#include "base/numbers.h"

enum {
    AWAITED_TRIES = 5,   /* At 0, 0.1, 0.3, 0.7 and 1.5 seconds. */
    SLOWEST_TRY = 6,     /* From this one on, the delay stays at 3.2 seconds. */
    PROBES_A_REVIEW = 8, /* Of tiles that were given up, so that dead storage is not hammered. */
};

static const double FIRST_DELAY = 0.1, LEAST_REVIEW_GAP = 0.05;

bool trn_failed_reads_init(trn_failed_reads *failures, const trn_host *host, int32_t capacity,
                           terrain_error *error)
{
    failures->capacity = capacity;
    failures->next_review = INFINITY;
    failures->tiles = TRN_RESERVE(host, trn_failed_read, (size_t)capacity, error);
    return failures->tiles &&
           trn_tile_index_reserve(&failures->index, host, (size_t)capacity, error);
}

void trn_failed_reads_free(trn_failed_reads *failures, const trn_host *host)
{
    trn_tile_index_free(&failures->index, host);
    trn_free(host, failures->tiles);
}

trn_failed_read *trn_failed_read_of(const trn_failed_reads *failures, uint64_t id)
{
    const int32_t at = failures->count > 0 ? trn_tile_index_find(&failures->index, id) : -1;
    return at < 0 ? NULL : &failures->tiles[at];
}

bool trn_is_given_up(const trn_failed_read *failure)
{
    return failure && failure->tries >= AWAITED_TRIES;
}

void trn_give_another_chance(trn_failed_read *failure)
{
    failure->tries = AWAITED_TRIES - 1;
    failure->due = true;
}

static void drop_from_index(trn_failed_reads *failures, const trn_failed_read *failure)
{
    trn_tile_index_remove(&failures->index, trn_tile_id(failure->key));
    failures->forgotten++;
}

static trn_failed_read *add_failure(trn_failed_reads *failures, trn_tile_key key)
{
    int32_t at = failures->count;
    if (at < failures->capacity) {
        failures->count++;
    } else {
        at = failures->next_to_forget;
        failures->next_to_forget = (at + 1) % failures->capacity;
        failures->overwhelmed |= !trn_is_given_up(&failures->tiles[at]);
        drop_from_index(failures, &failures->tiles[at]);
    }
    trn_tile_index_put(&failures->index, trn_tile_id(key), at);
    failures->tiles[at] = (trn_failed_read){.key = key, .due = true};
    return &failures->tiles[at];
}

void trn_note_failed_read(trn_failed_reads *failures, trn_tile_key key, double now)
{
    const int32_t known = trn_tile_index_find(&failures->index, trn_tile_id(key));
    trn_failed_read *failure = known >= 0 ? &failures->tiles[known] : add_failure(failures, key);
    failure->serial = ++failures->serial;
    /* Waiting queries try out of turn, and a burst of them must not use up the tile's tries. */
    if (!failure->due && now < failure->retry_at)
        return;
    failure->due = false;
    failure->tries = trn_least(failure->tries + 1, SLOWEST_TRY);
    failure->retry_at = now + ldexp(FIRST_DELAY, failure->tries - 1);
    failures->next_review = trn_min(failures->next_review, failure->retry_at);
}

void trn_note_suspect(trn_failed_reads *failures, trn_tile_key key)
{
    if (!trn_failed_read_of(failures, trn_tile_id(key)))
        add_failure(failures, key);
}

int32_t trn_count_failed_reads(const trn_failed_reads *failures)
{
    int32_t count = 0;
    for (int32_t i = 0; i < failures->count; i++)
        count += failures->tiles[i].tries > 0;
    return count;
}

void trn_give_up_at_once(trn_failed_reads *failures, uint64_t id, double now)
{
    trn_failed_read *failure = trn_failed_read_of(failures, id);
    failure->tries = SLOWEST_TRY;
    failure->retry_at = now + ldexp(FIRST_DELAY, SLOWEST_TRY - 1);
}

void trn_forget_failed_read(trn_failed_reads *failures, uint64_t id)
{
    trn_failed_read *failure = trn_failed_read_of(failures, id);
    if (!failure)
        return;
    drop_from_index(failures, failure);
    const trn_failed_read *last = &failures->tiles[--failures->count];
    if (failure != last) {
        *failure = *last;
        trn_tile_index_put(&failures->index, trn_tile_id(failure->key),
                           (int32_t)(failure - failures->tiles));
    }
}

void trn_note_good_read(trn_failed_reads *failures, uint64_t id)
{
    failures->storage_is_back |= trn_failed_read_of(failures, id) != NULL;
    trn_forget_failed_read(failures, id);
}

bool trn_review_failed_reads(trn_failed_reads *failures, double now)
{
    if (now < failures->next_review)
        return false;
    int32_t probes = failures->storage_is_back ? INT32_MAX : PROBES_A_REVIEW;
    double next = INFINITY;
    const int32_t first = failures->next_to_review;
    for (int32_t i = 0; i < failures->count; i++) {
        const int32_t at = (first + i) % failures->count;
        trn_failed_read *failure = &failures->tiles[at];
        if (failure->due)
            continue;
        const bool is_probe = trn_is_given_up(failure);
        if (now < failure->retry_at || (is_probe && probes == 0)) {
            next = trn_min(next, failure->retry_at);
            continue;
        }
        failure->due = true;
        if (is_probe) {
            probes--;
            failures->next_to_review = at + 1;
        }
    }
    failures->next_review = trn_max(next, now + LEAST_REVIEW_GAP);
    failures->storage_is_back = failures->overwhelmed = false;
    return true;
}
