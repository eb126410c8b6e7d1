#include "tool/record.h"

#include "common/json.h"

static void add(record *self, const char *name, cJSON *value)
{
    if (!self->values)
        self->values = cJSON_CreateObject();
    json_add(self->values, name, value);
}

void record_text(record *self, const char *name, const char *text)
{
    add(self, name, json_text(text));
}

void record_texts(record *self, const char *name, const char *const *texts, size_t count)
{
    cJSON *list = cJSON_CreateArray();
    for (size_t i = 0; i < count; i++)
        json_add(list, NULL, json_text(texts[i]));
    add(self, name, list);
}

void record_number(record *self, const char *name, double number)
{
    add(self, name, json_number(number));
}

void record_numbers(record *self, const char *name, const double *numbers, size_t count)
{
    cJSON *list = cJSON_CreateArray();
    for (size_t i = 0; i < count; i++)
        json_add(list, NULL, json_number(numbers[i]));
    add(self, name, list);
}

void record_float(record *self, const char *name, float number)
{
    add(self, name, json_float(number));
}

void record_flag(record *self, const char *name, bool flag)
{
    add(self, name, cJSON_CreateBool(flag));
}

static void print_for_people(const cJSON *value)
{
    (void)printf("%s: ", value->string);
    if (cJSON_IsBool(value))
        (void)fputs(cJSON_IsTrue(value) ? "yes" : "no", stdout);
    else if (!value->child)
        (void)fputs(cJSON_IsArray(value) ? "none" : value->valuestring, stdout);
    for (const cJSON *item = value->child; item; item = item->next)
        (void)printf("%s%s", item->valuestring,
                     !item->next            ? ""
                     : cJSON_IsString(item) ? ", "
                                            : " ");
    (void)putchar('\n');
}

void record_end(record *self)
{
    if (self->json) {
        json_write_line(stdout, self->values);
        return;
    }
    for (const cJSON *value = self->values->child; value; value = value->next)
        print_for_people(value);
    cJSON_Delete(self->values);
}
