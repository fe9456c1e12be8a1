#include "results/causes.h"

#include "base/text.h"

typedef struct {
    const char *id;
    gt_cause_class class;
} row;

#define ROW(name, id, class) {GT_CAUSE_##name, GT_CLASS_##class},
static const row table[] = {GT_CAUSES(ROW)};

static const row *find(const char *id)
{
    for (size_t i = 0; i < GT_COUNT(table); i++) {
        if (gt_text_equal(table[i].id, id))
            return &table[i];
    }
    return NULL;
}

gt_cause_class gt_cause_class_of(const char *id)
{
    const row *found = find(id);
    return found ? found->class : GT_CLASS_SETUP;
}

bool gt_cause_is_deeper(const char *id, const char *other)
{
    gt_cause_class class = gt_cause_class_of(id), other_class = gt_cause_class_of(other);
    if (class != other_class)
        return class < other_class;
    return (class == GT_CLASS_DEFECT || class == GT_CLASS_SIDE_EFFECT) && find(id) < find(other);
}

bool gt_cause_may_be_effect(const char *id)
{
    static const char *const effects[] = {GT_EFFECTS};
    for (size_t i = 0; i < GT_COUNT(effects); i++) {
        if (gt_text_equal(effects[i], id))
            return true;
    }
    return false;
}

gt_strings gt_cause_ids(gt_arena *arena)
{
    gt_strings ids = {0};
    for (size_t i = 0; i < GT_COUNT(table); i++)
        gt_strings_add(arena, &ids, table[i].id);
    return ids;
}
