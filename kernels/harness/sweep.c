#include "harness/sweep.h"

#include <stdlib.h>
#include <string.h>

/* Where the value starts if `text` is "AXIS=...", else NULL. */
static char *value_after(char *text, const char *axis)
{
    size_t length = strlen(axis);
    return strncmp(text, axis, length) == 0 && text[length] == '=' ? text + length + 1 : NULL;
}

/* A value may hold commas, as in Pair<int,float>, but never '='. */
static bool split(gt_harness_case *current)
{
    const char *const *axes = current->suite->axes;
    char *rest = current->value_text;
    for (int i = 0; axes[i]; i++) {
        char *value = value_after(rest, axes[i]);
        if (!value)
            return false;
        current->values[i] = value;
        if (!axes[i + 1])
            break;
        for (rest = value; (rest = strchr(rest, ',')) && !value_after(rest + 1, axes[i + 1]);)
            rest++;
        if (!rest)
            return false;
        *rest++ = '\0';
    }
    return true;
}

static bool fits(const gt_harness_case *current, const gt_harness_instance *instance)
{
    for (int i = 0; current->suite->axes[i]; i++) {
        if (instance->values[i] && strcmp(instance->values[i], current->values[i]) != 0)
            return false;
    }
    return true;
}

const gt_harness_instance *gt_harness_sweep_enter(gt_harness_case *current, const char *name)
{
    const gt_harness_suite *suite = current->suite;
    size_t size = strlen(name) + 1;
    current->value_text = memcpy(gt_harness_allocate(current, name, size), name, size);
    bool is_known = split(current);
    for (size_t i = 0; is_known && i < suite->instance_count; i++) {
        if (fits(current, &suite->instances[i]))
            return &suite->instances[i];
    }
    gt_harness_abandon(
        current, "error", GT_CAUSE_NOT_RUN,
        "the program was built from another version of the suite, without this case");
}

const char *gt_harness_sweep_value(const gt_harness_case *current, const char *name, size_t length)
{
    const char *const *axes = current->suite->axes;
    for (int i = 0; axes[i]; i++) {
        if (strncmp(axes[i], name, length) == 0 && !axes[i][length])
            return current->values[i];
    }
    return NULL;
}

double gt_harness_real(const gt_harness_case *current, int axis)
{
    const char *text = current->values[axis];
    return strcmp(text, "true") == 0 ? 1 : strtod(text, NULL);
}

long long gt_harness_whole(const gt_harness_case *current, int axis)
{
    const char *text = current->values[axis], *digits = text + strspn(text, "+-");
    bool hexadecimal = digits[0] == '0' && (digits[1] == 'x' || digits[1] == 'X');
    char *end;
    long long value = strtoll(text, &end, hexadecimal ? 16 : 10);
    return *end ? (long long)gt_harness_real(current, axis) : value; /* 1e6 */
}
