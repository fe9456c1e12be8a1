#include "process/environment.h"

#include "base/text.h"
#include "platform/system.h"

#include <stdlib.h>
#include <string.h>

void gt_env_set(gt_arena *arena, gt_strings *changes, const char *name, const char *value)
{
    gt_strings_add(arena, changes, gt_format(arena, "%s=%s", name, value));
}

void gt_env_prepend(gt_arena *arena, gt_strings *changes, const char *name, const char *entry)
{
    const char *rest = gt_env_get(*changes, name);
    gt_env_set(arena, changes, name,
               rest && *rest ? gt_format(arena, "%s:%s", entry, rest) : entry);
}

void gt_env_unset(gt_arena *arena, gt_strings *changes, const char *name)
{
    gt_strings_add(arena, changes, name);
}

/* The last change to the variable that `entry` names, with or without a value. */
static const char *const *last_change(gt_strings changes, const char *entry)
{
    size_t length = strcspn(entry, "=");
    for (uint32_t i = changes.count; i-- > 0;) {
        const char *change = changes.items[i];
        if (gt_system_names_match(change, entry, length) &&
            (!change[length] || change[length] == '='))
            return &changes.items[i];
    }
    return NULL;
}

const char *gt_env_get(gt_strings changes, const char *name)
{
    const char *const *change = last_change(changes, name);
    if (!change)
        return getenv(name);
    const char *equals = strchr(*change, '=');
    return equals ? equals + 1 : NULL;
}

gt_strings gt_env_apply(gt_arena *arena, gt_strings changes)
{
    gt_strings ours = gt_system_environment(arena), result = {0};
    GT_EACH(const char *, entry, ours) {
        if (!last_change(changes, *entry))
            gt_strings_add(arena, &result, *entry);
    }
    GT_EACH(const char *, change, changes) {
        if (strchr(*change, '=') && last_change(changes, *change) == change)
            gt_strings_add(arena, &result, *change);
    }
    return result;
}

static const char *look_up(const void *changes, const char *name)
{
    return gt_env_get(*(const gt_strings *)changes, name);
}

const char *gt_env_expand(gt_arena *arena, gt_strings changes, const char *text)
{
    return gt_text_expand(arena, text, look_up, &changes);
}
