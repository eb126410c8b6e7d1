#include "settings/names.h"

static trn_span section_name(const trn_setting *setting, char name[TRN_NAME_BYTES])
{
    trn_text text = trn_text_in(name, TRN_NAME_BYTES);
    trn_add_section_name(&text, setting);
    return trn_span_of(name);
}

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* Levenshtein's distance, with a changed letter costing as much as one dropped and one added, so
 * that a name which was cut short is near to its whole. */
static size_t distance(trn_span typed, trn_span real)
{
    const size_t length = least(trn_length(real), TRN_NAME_BYTES);
    size_t costs[TRN_NAME_BYTES + 1];
    for (size_t j = 0; j <= length; j++)
        costs[j] = j;
    for (size_t i = 0; i < least(trn_length(typed), TRN_NAME_BYTES); i++) {
        size_t diagonal = costs[0]++;
        for (size_t j = 1; j <= length; j++) {
            const bool same = trn_fold(typed.start[i]) == trn_fold(real.start[j - 1]);
            const size_t cost = same ? diagonal : least(costs[j], costs[j - 1]) + 1;
            diagonal = costs[j];
            costs[j] = cost;
        }
    }
    return costs[length];
}

/* From 0 for the same name to 1 for names with no letter in common. */
static double unlikeness(trn_span typed, trn_span real)
{
    return (double)distance(typed, real) / (double)(trn_length(typed) + trn_length(real));
}

/* The key counts for more than the section, so that a key under the wrong heading is found. */
static trn_setting nearest_setting(const terrain_settings *settings, trn_span section, trn_span key)
{
    char name[TRN_NAME_BYTES];
    trn_setting nearest = {0};
    trn_next_setting(settings, &nearest);
    double best = INFINITY;
    for (trn_setting setting = {0}; trn_next_setting(settings, &setting);) {
        const double score = unlikeness(section, section_name(&setting, name)) +
                             3 * unlikeness(key, trn_span_of(setting.row->key));
        if (score < best) {
            best = score;
            nearest = setting;
        }
    }
    return nearest;
}

bool trn_find_setting(const terrain_settings *settings, trn_span section, trn_span key,
                      trn_setting *setting, terrain_error *error)
{
    const char *dot = trn_find(key, ".");
    if (trn_length(section) == 0 && dot < key.end) {
        section = (trn_span){key.start, dot};
        key.start = dot + 1;
    }
    section = trn_trim(section);
    key = trn_trim(key);
    char name[TRN_NAME_BYTES];
    for (*setting = (trn_setting){0}; trn_next_setting(settings, setting);)
        if (trn_same_word(key, trn_span_of(setting->row->key)) &&
            trn_same_word(section, section_name(setting, name)))
            return true;
    if (!error)
        return false;
    const trn_setting nearest = nearest_setting(settings, section, key);
    return TRN_FAIL(error, TERRAIN_ERROR_SETTING,
                    "There is no setting %.*s%s%.*s. Did you mean %s.%s?", TRN_SHOW(section),
                    trn_length(section) > 0 ? "." : "", TRN_SHOW(key),
                    section_name(&nearest, name).start, nearest.row->key);
}

bool trn_find_section(const terrain_settings *settings, trn_span section, trn_setting *setting,
                      terrain_error *error)
{
    char name[TRN_NAME_BYTES];
    char nearest[TRN_NAME_BYTES] = "";
    double best = INFINITY;
    section = trn_trim(section);
    for (*setting = (trn_setting){0}; trn_next_setting(settings, setting);) {
        if (setting->row != setting->section->rows)
            continue;
        if (trn_same_word(section, section_name(setting, name)))
            return true;
        const double score = unlikeness(section, trn_span_of(name));
        if (score < best) {
            best = score;
            section_name(setting, nearest);
        }
    }
    return TRN_FAIL(error, TERRAIN_ERROR_SETTING, "There is no section [%.*s]. Did you mean [%s]?",
                    TRN_SHOW(section), nearest);
}
