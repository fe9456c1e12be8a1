#include "policy.h"

#include "core/report.h"
#include "protocol/sim_checks.h"

#include <stdlib.h>
#include <string.h>

typedef struct acceptance {
    gt_sim_check check;
    gt_sim_place place;
    struct acceptance *next;
} acceptance;

static const char *const ids[] = {GT_CHECK_IDS, NULL};
_Static_assert(sizeof ids / sizeof ids[0] == GT_SIM_CHECKS + 1, "each check has an id");

static gt_sim_level levels[GT_SIM_CHECKS];
static bool is_chosen[GT_SIM_CHECKS];
static acceptance *accepted;

static int index_of(const char *const *names, const char *name)
{
    for (int i = 0; names[i]; i++) {
        if (strcmp(names[i], name) == 0)
            return i;
    }
    return -1;
}

static bool read_level(char *entry)
{
    static const char *const names[] = {GT_CHECK_LEVELS, NULL};
    char *equals = strchr(entry, '=');
    int level = equals ? index_of(names, equals + 1) : -1;
    if (level < 0)
        return false;
    *equals = '\0';
    bool any = false;
    for (int i = 0; i < GT_SIM_CHECKS; i++) {
        if (strcmp(entry, "all") == 0 || strcmp(entry, ids[i]) == 0) {
            levels[i] = (gt_sim_level)level;
            any = is_chosen[i] = true;
        }
    }
    return any;
}

static bool read_acceptance(char *entry)
{
    char *space = strchr(entry, ' '), *colon = strrchr(entry, ':'), *end;
    if (!space || !colon || colon < space)
        return false;
    *space = *colon = '\0';
    int check = index_of(ids, entry);
    long line = strtol(colon + 1, &end, 10);
    if (check < 0 || *end || end == colon + 1 || line < 0 || line > INT32_MAX)
        return false;
    acceptance *added = gt_sim_alloc(sizeof *added);
    *added = (acceptance){(gt_sim_check)check, gt_sim_place_at(space + 1, (int)line), accepted};
    accepted = added;
    return true;
}

static void read_list(const char *name, const char *separator, bool (*read)(char *),
                      const char *example)
{
    const char *text = gt_os_getenv(name);
    if (!text)
        return;
    char *copy = gt_sim_duplicate(text, strlen(text) + 1), *rest;
    for (char *entry = strtok_r(copy, separator, &rest); entry;
         entry = strtok_r(NULL, separator, &rest)) {
        if (!read(entry))
            gt_sim_fatal("%s is '%s'; expected entries such as '%s'", name, text, example);
    }
    free(copy);
}

void gt_sim_policy_read(void)
{
    for (int i = 0; i < GT_SIM_CHECKS; i++)
        levels[i] = GT_SIM_FAIL;
    levels[GT_SIM_LEAK] = levels[GT_SIM_BAD_SHIFT] = levels[GT_SIM_FLOAT_OVERFLOW] = GT_SIM_WARN;
    read_list(GT_CHECKS_VARIABLE, ",", read_level, "leak=fail");
    read_list(GT_ACCEPT_VARIABLE, "\n", read_acceptance, "global-race scan.cu:40");
}

const char *gt_sim_check_id(gt_sim_check check)
{
    return ids[check];
}

gt_sim_level gt_sim_check_level(gt_sim_check check)
{
    return levels[check];
}

bool gt_sim_check_is_chosen(gt_sim_check check)
{
    return is_chosen[check];
}

bool gt_sim_is_accepted(gt_sim_check check, gt_sim_place place)
{
    for (const acceptance *each = accepted; each; each = each->next) {
        if (each->check == check && each->place.file == place.file &&
            (!each->place.line || each->place.line == place.line))
            return true;
    }
    return false;
}
