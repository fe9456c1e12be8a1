#include "base/text.h"
#include "diagnose/explain.h"
#include "testing/unit.h"

#include <string.h>

#define LOGS GT_SOURCE_DIR "/fixtures/logs/"

typedef struct {
    const char *name, *cause, *text;
} sample;
typedef GT_LIST(sample) samples;

/* The built-in rules, with `more` as a user's file. */
static gt_rules *open_rules(const char *more, gt_error *err)
{
    gt_strings files = gt_rules_built_in(gt_test_arena, GT_SOURCE_DIR "/runner/machine/diagnose");
    gt_test_write("own.yaml", more);
    gt_strings_add(gt_test_arena, &files, "own.yaml");
    return gt_rules_open(files, err);
}

static gt_rules *rules_with(const char *more)
{
    gt_error err = {0};
    gt_rules *rules = open_rules(more, &err);
    ck_assert_msg(rules, "line %d: %s", err.at.line, err.message);
    return rules;
}

static const char *ids_of(gt_explanations found)
{
    gt_strings ids = {0};
    GT_EACH(const gt_explanation, each, found)
        gt_strings_add(gt_test_arena, &ids, each->id);
    return ids.count ? gt_strings_join(gt_test_arena, ids, ",") : "none";
}

static samples all_samples(void)
{
    samples all = {0};
    gt_strings words = gt_strings_split(gt_test_arena, gt_test_read(LOGS "expected.tsv"), "\t\n");
    for (uint32_t i = 0; i + 1 < words.count; i += 2)
        GT_PUSH(gt_test_arena, &all,
                (sample){words.items[i], words.items[i + 1],
                         gt_test_read(gt_format(gt_test_arena, LOGS "%s", words.items[i]))});
    for (const char *at = strstr(gt_test_read(LOGS "wordings.txt"), "\n@@ "); at;) {
        const char *cause = at + 4, *text = strchr(cause, '\n') + 1;
        at = strstr(text, "\n@@ ");
        const char *log =
            gt_arena_strndup(gt_test_arena, text, at ? (size_t)(at - text) : strlen(text));
        GT_PUSH(
            gt_test_arena, &all,
            (sample){log, gt_arena_strndup(gt_test_arena, cause, (size_t)(text - 1 - cause)), log});
    }
    ck_assert_uint_gt(all.count, 150);
    return all;
}

typedef void disguise(gt_buffer *out, const char *text);

/* Each log is given in pieces of random sizes. */
static void check_samples(disguise *change)
{
    gt_rules *rules = rules_with("");
    samples all = all_samples();
    GT_EACH(const sample, s, all) {
        gt_buffer log = {0};
        change(&log, s->text);
        gt_explainer *explainer = gt_explainer_open(rules);
        for (size_t at = 0, size; at < log.length; at += size) {
            size = 1 + gt_test_random(40);
            size = size < log.length - at ? size : log.length - at;
            gt_explainer_add(explainer, log.data + at, size);
        }
        const char *ids = ids_of(gt_explainer_close(explainer, gt_test_arena));
        ck_assert_msg(strcmp(ids, s->cause) == 0, "%s, not %s: %.300s", ids, s->cause, s->name);
        gt_buffer_close(&log);
    }
    gt_rules_close(rules);
}

GT_TEST(each_sample_gets_its_cause_and_no_other)
{
    check_samples(gt_buffer_puts);
}

static void as_utf16(gt_buffer *out, const char *text)
{
    uint32_t form = gt_test_random(4), is_big = form % 2;
    gt_buffer_puts(out, form < 2 ? "" : is_big ? "\xfe\xff" : "\xff\xfe");
    for (text = gt_text_replace(gt_test_arena, text, "\n", "\r\n"); *text; text++)
        gt_buffer_add(out, (char[]){is_big ? '\0' : *text, is_big ? *text : '\0'}, 2);
}

GT_TEST(utf16_is_read_with_or_without_a_mark)
{
    check_samples(as_utf16);
}

static void as_coloured_ci_log(gt_buffer *out, const char *text)
{
    gt_strings lines = gt_strings_split(gt_test_arena, text, "\n");
    GT_EACH(const char *, line, lines)
        gt_buffer_printf(out, "2025-01-02T03:04:05.0000000Z %s\n",
                         gt_text_replace(gt_test_arena, *line, " ", "\033[0m \033[1;31m"));
}

GT_TEST(timestamps_and_colours_do_not_count)
{
    check_samples(as_coloured_ci_log);
}

static void as_launchers_show_it(gt_buffer *out, const char *text)
{
    static const char *const prefixes[] = {
        "#12 4.551 ",
        "app-1  | ",
        "[rank1]: ",
        "[pod/train-0/main] ",
        "2025-01-02 03:04:05,123 ",
        "12: ",
        "Jan 02 03:04:05 node7 python[411]: ",
        "2025-01-02T03:04:05.123456Z 01O ",
        "      ",
    };
    const char *prefix = prefixes[gt_test_random(GT_COUNT(prefixes))];
    gt_strings lines = gt_strings_split(gt_test_arena, text, "\n");
    GT_EACH(const char *, line, lines)
        gt_buffer_printf(out, "%s%s\n", prefix, *line);
}

GT_TEST(what_launchers_put_before_a_line_does_not_count)
{
    check_samples(as_launchers_show_it);
}

static const char *wrapped(const char *text, size_t width)
{
    gt_buffer out = {0};
    for (size_t at = 0; at < strlen(text); at += width)
        gt_buffer_printf(&out, "#7 0.512 %.*s\r\n", (int)width, text + at);
    return gt_buffer_finish(&out, gt_test_arena);
}

GT_TEST(a_line_may_be_wrapped_anywhere)
{
    const char *message = "NotImplementedError: Could not run 'torchvision::roi_align' with "
                          "arguments from the 'CUDA' backend. It is only available for the CPU.";
    const char *skip = "SKIPPED [3] tests/unit/kernels/test_a_rather_long_name.py:81: this test is "
                       "left out here because: No CUDA GPUs are available on this runner, which "
                       "is one of those that the project keeps for the documentation and linting";
    gt_rules *rules = rules_with("");
    for (size_t width = 60; width <= 110; width++) {
        ck_assert_str_eq(ids_of(gt_explain_text(gt_test_arena, rules, wrapped(message, width))),
                         "extension-cpu-only");
        ck_assert_str_eq(ids_of(gt_explain_text(gt_test_arena, rules, wrapped(skip, width))),
                         "none");
    }
    gt_rules_close(rules);
}

GT_TEST(nothing_is_lost_or_counted_twice_between_pages)
{
    enum { MESSAGES = 3000 };
    gt_rules *rules = rules_with("");
    gt_explainer *explainer = gt_explainer_open(rules);
    for (int i = 0; i < MESSAGES; i++) {
        const char *text = gt_format(gt_test_arena,
                                     "step %0*d\nCUDA error: an illegal mem\nory access was "
                                     "encountered\n",
                                     (int)gt_test_random(700), i);
        gt_explainer_add(explainer, text, strlen(text));
    }
    gt_explanations found = gt_explainer_close(explainer, gt_test_arena);
    ck_assert_str_eq(ids_of(found), "illegal-address");
    ck_assert_int_eq(found.items[0].count, MESSAGES);
    ck_assert_int_eq(found.items[0].line, 2);
    gt_rules_close(rules);
}

GT_TEST(a_very_long_line_is_searched_and_quoted_near_the_phrase)
{
    gt_rules *rules = rules_with("");
    for (int before = 4080; before < 4100; before++) {
        gt_explanations found = gt_explain_text(
            gt_test_arena, rules,
            gt_format(gt_test_arena, "\n%*s invalid device ordinal %0900000d", before, "x", 1));
        ck_assert_str_eq(ids_of(found), "invalid-device-ordinal");
        ck_assert_int_eq(found.items[0].line, 2);
        GT_ASSERT_CONTAINS(found.items[0].evidence, "invalid device ordinal");
    }
    gt_rules_close(rules);
}

GT_TEST(separate_causes_are_told_in_order_and_echoes_are_not)
{
    gt_rules *rules = rules_with("");
    gt_explanations found = gt_explain_text(gt_test_arena, rules,
                                            "RuntimeError: No CUDA GPUs are available\n"
                                            "RuntimeError: CUDA out of memory.\n"
                                            "NVML: Driver/library version mismatch\n");
    ck_assert_str_eq(ids_of(found), "driver-library-mismatch,out-of-memory");
    ck_assert_int_eq(found.items[0].line, 3);
    ck_assert_str_eq(found.items[0].echoes.items[0], "no-device-visible");
    gt_rules_close(rules);
}

GT_TEST(every_listed_cause_has_a_rule)
{
    gt_strings lines = gt_strings_split(gt_test_arena, gt_test_read(LOGS "causes.tsv"), "\n");
    gt_buffer own = {0};
    gt_buffer_puts(&own, "causes:\n");
    /* A cause that is not built in would need a remedy. */
    for (uint32_t i = 1; i < lines.count; i++)
        gt_buffer_printf(&own, "  %.*s: {}\n", (int)strcspn(lines.items[i], "\t"), lines.items[i]);
    gt_rules_close(rules_with(gt_buffer_finish(&own, gt_test_arena)));
}

static const char *remedy_for(const gt_rules *rules, const char *log)
{
    gt_explanations found = gt_explain_text(gt_test_arena, rules, log);
    ck_assert_msg(found.count == 1, "%s, for: %s", ids_of(found), log);
    return found.items[0].remedy;
}

/* The simulator's header lists the errors. */
GT_TEST(each_error_of_the_runtime_has_a_cause)
{
    gt_rules *rules = rules_with("");
    const char *at = gt_test_read(GT_SOURCE_DIR "/sim/include/gputest/error_codes.h");
    int count = 0;
    for (; (at = strstr(at + 1, "X(cudaError")); count++) {
        char name[80], number[8];
        ck_assert_int_eq(sscanf(at, "X(%79[^,], %7[0-9]", name, number), 2);
        remedy_for(rules, gt_format(gt_test_arena, "main.cu:7: %s\n", name));
        remedy_for(rules, gt_format(gt_test_arena, "cudaMemcpy returned %s\n", number));
    }
    ck_assert_int_gt(count, 100);
    gt_rules_close(rules);
}

GT_TEST(each_variant_in_a_log_gives_its_remedy)
{
    gt_rules *rules = rules_with("");
    const char *remedy =
        remedy_for(rules, "a.cu(4): error: class \"cudaDeviceProp\" has no member \"clockRate\"\n"
                          "a.cu(9): error: identifier \"cudaThreadExit\" is undefined\n");
    GT_ASSERT_CONTAINS(remedy, "cudaDevAttrClockRate");
    GT_ASSERT_CONTAINS(remedy, "cudaDeviceReset");
    GT_ASSERT_CONTAINS(remedy_for(rules, "main.o: undefined reference to `cudaMalloc'"),
                       "-lcudart");
    gt_rules_close(rules);
}

GT_TEST(users_add_forms_and_variants)
{
    gt_rules *rules = rules_with("forms: {nodes: '% is drained'}\n"
                                 "causes:\n"
                                 "  bad-node:\n"
                                 "    remedy: wait\n"
                                 "    nodes: gpu{1|2}\n"
                                 "    variants: [{nodes: gpu3, remedy: use gpu4}]\n"
                                 "  api-misuse: {remedy: ask us}\n");
    ck_assert_str_eq(remedy_for(rules, "gpu2 is drained"), "wait");
    ck_assert_str_eq(remedy_for(rules, "gpu3 is drained"), "use gpu4");
    ck_assert_str_eq(ids_of(gt_explain_text(gt_test_arena, rules, "gpu5 is drained")), "none");
    ck_assert_str_eq(remedy_for(rules, "CUDA error: invalid resource handle"), "ask us");
    gt_rules_close(rules);
}

GT_TEST(users_add_causes_and_phrases)
{
    gt_rules *rules =
        rules_with("causes:\n"
                   "  bad-node:\n"
                   "    remedy: drain the node\n"
                   "    explains: illegal-address\n"
                   "    errors: ['uncorrectable {ECC|NVLink} error']\n"
                   "  out-of-memory: {errors: pool * exhausted, remedy: ask for more}\n"
                   "harmless: probing the limits\n");
    const char *const cases[][2] = {
        {"cudaErrorIllegalAddress\nXid 48: Uncorrectable ECC error", "bad-node"},
        {"pool 'scratch' is exhausted", "out-of-memory"},
        {"probing the limits: CUDA out of memory", "none"},
    };
    for (size_t i = 0; i < GT_COUNT(cases); i++)
        ck_assert_str_eq(ids_of(gt_explain_text(gt_test_arena, rules, cases[i][0])), cases[i][1]);
    ck_assert_str_eq(gt_explain_text(gt_test_arena, rules, cases[1][0]).items[0].remedy,
                     "ask for more");
    gt_rules_close(rules);
}

GT_TEST(bad_rules_are_refused_with_their_line)
{
    const char *const cases[][2] = {
        {"cause: {}", "1: unknown key 'cause'"},
        {"causes:\n  mine: {errors: long enough}", "2: the new cause 'mine' needs a 'remedy'"},
        {"causes:\n  Mine: {}", "2: the id 'Mine' may hold only"},
        {"harmless: |\n  fine phrase\n\n  a*b\n", "4: 'a*b' is too short"},
        {"harmless: 'phrase {open'", "1: the braces of this phrase do not pair up"},
        {"harmless: {a: b}", "1: 'harmless' takes lines of text"},
        {"lines:\n  warning: '('", "2: invalid regular expression '('"},
        {"causes:\n  device-busy:\n    explains: nothing", "3: unknown cause 'nothing'"},
        {"causes:\n  device-busy: {codes: [x]}", "2: 'codes' takes numbers, not 'x'"},
        {"causes:\n  device-busy: {setup: maybe}", "2: 'setup' takes true or false"},
        {"causes:\n  device-busy: {variants: [a]}", "2: 'variants' takes a list of mappings"},
        {"causes:\n  device-busy: {variants: [{setup: true}]}", "2: unknown key 'setup'"},
        {"code_forms: status is", "1: this form has no % for the number"},
    };
    for (size_t i = 0; i < GT_COUNT(cases); i++) {
        gt_error err = {0};
        ck_assert_ptr_null(open_rules(cases[i][0], &err));
        ck_assert_str_eq(err.at.file, "own.yaml");
        GT_ASSERT_CONTAINS(gt_format(gt_test_arena, "%d: %s", err.at.line, err.message),
                           cases[i][1]);
        gt_error_clear(&err);
    }
}
