#include "config/blocks.h"

#include "base/text.h"
#include "config/setting.h"

#include <string.h>

typedef struct {
    gt_arena *arena;
    const char *blocks[3]; /* in the order in which they apply; NULL for none */
    gt_settings *merged;
} merge;

static bool is_given(const char *field, size_t size)
{
    while (size && !field[size - 1])
        size--;
    return size > 0;
}

static void merge_keys(gt_arena *arena, const gt_setting *table, void *merged, const void *block)
{
    for (const gt_setting *setting = table; setting->key.name; setting++) {
        void *to = (char *)merged + setting->key.offset;
        const void *from = (const char *)block + setting->key.offset;
        switch (setting->merge) {
        case GT_REPLACES:
            if (is_given(from, setting->size))
                memcpy(to, from, setting->size);
            break;
        case GT_APPENDS:
            GT_EACH(const gt_word, word, *(const gt_words *)from)
                GT_PUSH(arena, (gt_words *)to, *word);
            break;
        case GT_APPENDS_RULES:
            GT_EACH(const gt_case_rule *const, rule, *(const gt_case_rules *)from)
                GT_PUSH(arena, (gt_case_rules *)to, *rule);
            break;
        case GT_MERGES_CMAKE:
            merge_keys(arena, gt_cmake_settings, to, from);
            if (((const gt_cmake *)from)->at.file)
                ((gt_cmake *)to)->at = ((const gt_cmake *)from)->at;
            break;
        }
    }
}

static void apply(const merge *m, const gt_settings *settings)
{
    for (const gt_setting *const *table = gt_setting_tables; *table; table++)
        merge_keys(m->arena, *table, m->merged, settings);
    for (size_t i = 0; i < GT_COUNT(m->blocks); i++) {
        GT_EACH(const gt_settings_block, block, settings->blocks) {
            if (gt_text_equal(block->name, m->blocks[i]))
                apply(m, block->settings);
        }
    }
}

const gt_settings *gt_merge_settings(gt_arena *arena, const gt_config *config,
                                     const gt_target *target, gt_device_kind kind, const char *os)
{
    if (!config->configs.blocks.count && !target->settings.blocks.count)
        return &target->settings;
    merge m = {
        .arena = arena,
        .blocks = {kind == GT_SIM || kind == GT_HIDDEN ? "cuda" : NULL, gt_device_kind_names[kind],
                   os},
        .merged = gt_arena_alloc(arena, sizeof *m.merged),
    };
    apply(&m, &config->configs);
    apply(&m, &target->settings);
    return m.merged;
}
