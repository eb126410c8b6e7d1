#include "bench/report.h"

#include "bench/program.h"
#include "common/json.h"

#include <errno.h>
#include <math.h>
#include <stdarg.h>

static cJSON *start_line(const char *table)
{
    cJSON *line = cJSON_CreateObject();
    json_add(line, "table", json_text(table));
    return line;
}

static void finish_line(const report *self, cJSON *line, const figure *figures)
{
    for (const figure *f = figures; f && f->key; f++)
        json_add(line, f->key, json_number(f->value));
    json_write_line(self->json, line);
    fflush(self->json);
}

void report_open(report *self, const char *json_path, const char *map, const char *renderer,
                 bool software)
{
    *self = (report){.json = fopen(json_path, "w"), .software = software};
    if (!self->json)
        give_up("Cannot write \"%s\": %s.", json_path, strerror(errno));
    printf("%s on %s, terrain %s\n", map, renderer, terrain_version());
    cJSON *line = start_line("run");
    json_add(line, "map", json_text(map));
    json_add(line, "renderer", json_text(renderer));
    json_add(line, "version", json_text(terrain_version()));
    finish_line(self, line, NULL);
}

void report_table(report *self, const char *key, const char *title)
{
    self->table = key;
    self->headed = false;
    printf("\n%s\n\n", title);
}

static int column_width(const figure *column)
{
    const int length = (int)strlen(column->key);
    return length < 7 ? 7 : length;
}

static void print_heading(const figure *figures)
{
    printf("| %-30s |", "");
    for (const figure *f = figures; f->key; f++)
        printf(" %*s |", column_width(f), f->key);
    printf("\n|---|");
    for (const figure *f = figures; f->key; f++)
        printf("--:|");
    printf("\n");
}

void report_row(report *self, const char *name, const figure *figures)
{
    if (!self->headed)
        print_heading(figures);
    self->headed = true;
    printf("| %-30s |", name);
    for (const figure *f = figures; f->key; f++)
        if (isfinite(f->value))
            printf(fabs(f->value) < 100 ? " %*.3g |" : " %*.0f |", column_width(f), f->value);
        else
            printf(" %*s |", column_width(f), "");
    printf("\n");
    fflush(stdout);

    cJSON *line = start_line(self->table);
    json_add(line, "name", json_text(name));
    finish_line(self, line, figures);
}

void report_target(report *self, double ratio, target_kind kind, double limit, const char *name,
                   ...)
{
    if (isnan(ratio))
        return;
    if (self->target_count == COUNT(self->targets))
        give_up("There are too many targets.");
    target *added = &self->targets[self->target_count++];
    *added = (target){.kind = kind, .ratio = ratio, .limit = limit};
    va_list arguments;
    va_start(arguments, name);
    vsnprintf(added->name, sizeof added->name, name, arguments);
    va_end(arguments);
}

static const char *verdict(const report *self, const target *goal)
{
    if (goal->kind == AT_MOST_ON_GPU && self->software)
        return "for a GPU";
    if (goal->kind == AT_MOST_ON_SOFTWARE && !self->software)
        return "for llvmpipe";
    const bool met =
        goal->kind == AT_LEAST ? goal->ratio >= goal->limit : goal->ratio <= goal->limit;
    return met ? "met" : "missed";
}

void report_close(report *self)
{
    if (self->target_count)
        printf("\nTargets\n\n| %-68s |   ratio | target        | |\n|---|--:|---|---|\n", "");
    for (const target *goal = self->targets; goal < self->targets + self->target_count; goal++) {
        const bool least = goal->kind == AT_LEAST;
        printf("| %-68s | %7.3f | %-8s %-4g | %s |\n", goal->name, goal->ratio,
               least ? "at least" : "at most", goal->limit, verdict(self, goal));
        cJSON *line = start_line("targets");
        json_add(line, "name", json_text(goal->name));
        json_add(line, "verdict", json_text(verdict(self, goal)));
        finish_line(self, line,
                    FIGURES({"ratio", goal->ratio}, {least ? "at_least" : "at_most", goal->limit}));
    }
    const bool failed = ferror(self->json);
    if (fclose(self->json) != 0 || failed)
        give_up("Cannot write the JSON results: %s.", strerror(errno));
}
