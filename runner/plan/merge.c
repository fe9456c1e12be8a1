#include "plan/merge.h"

#include "base/text.h"

typedef struct {
    gt_arena *arena;
    const char *blocks[3]; /* in the order in which they apply; NULL for none */
    gt_settings *merged;
} merge;

static void add_words(gt_arena *arena, gt_words *to, gt_words more)
{
    GT_EACH(const gt_word, word, more)
        GT_PUSH(arena, to, *word);
}

static void add_lists(gt_arena *arena, gt_settings *to, const gt_settings *from)
{
#define ADD(key) add_words(arena, &to->key, from->key)
    ADD(sources), ADD(include_dirs), ADD(defines), ADD(flags), ADD(cuda_flags), ADD(libs);
    ADD(packages), ADD(arch), ADD(tags), ADD(needs), ADD(fixtures), ADD(hide), ADD(env);
    ADD(input_paths), ADD(sim_checks), ADD(sim_accept);
#undef ADD
    GT_EACH(const gt_case_rule *const, rule, from->cases)
        GT_PUSH(arena, &to->cases, *rule);
}

#define REPLACE(key, if_given) (to->key = from->key if_given ? from->key : to->key)

static void replace_values(gt_settings *to, const gt_settings *from)
{
    REPLACE(args, .items), REPLACE(command, .words.items), REPLACE(sweep, .items);
    REPLACE(output, ), REPLACE(framework, ), REPLACE(devices, ), REPLACE(timeout, > 0);
    REPLACE(retries, .given), REPLACE(gpus, .given), REPLACE(min_arch, .given);
    REPLACE(gpu_use, ), REPLACE(share_gpu, .given), REPLACE(sim_arch, .given);
    REPLACE(sim_memory, .text), REPLACE(sim_budget, .text), REPLACE(tolerance, );
    REPLACE(build, .words.items);
}

static void replace_cmake(gt_cmake *to, const gt_cmake *from)
{
    REPLACE(at, .file), REPLACE(source, .text), REPLACE(serial, .given);
    REPLACE(args, .items), REPLACE(cpu, .items), REPLACE(cuda, .items), REPLACE(sim, .items);
    REPLACE(programs, .items), REPLACE(targets, .items);
}

static void apply(const merge *m, const gt_settings *settings)
{
    add_lists(m->arena, m->merged, settings);
    replace_values(m->merged, settings);
    replace_cmake(&m->merged->cmake, &settings->cmake);
    for (size_t i = 0; i < GT_COUNT(m->blocks); i++) {
        GT_EACH(const gt_block, block, settings->blocks) {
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
