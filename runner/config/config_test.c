#include "base/text.h"
#include "config/config.h"
#include "config/sweep.h"
#include "config/yaml.h"
#include "platform/fs.h"
#include "testing/unit.h"

#include <string.h>

static const gt_config *load_file(void)
{
    gt_error err = {0};
    const gt_config *config = gt_config_load(gt_test_arena, "gputest.yaml", &err);
    ck_assert_msg(config != NULL, "%d:%d: %s", err.at.line, err.at.column, err.message);
    return config;
}

static const gt_config *load(const char *text)
{
    gt_test_write("gputest.yaml", text);
    return load_file();
}

/* "FILE:LINE:COLUMN: message | hint" */
static const char *refusal(const char *text)
{
    gt_error err = {0};
    gt_test_write("gputest.yaml", text);
    ck_assert_msg(!gt_config_load(gt_test_arena, "gputest.yaml", &err), "accepted: %.200s", text);
    const char *said = gt_format(gt_test_arena, "%s:%d:%d: %s | %s", err.at.file, err.at.line,
                                 err.at.column, err.message, err.hint ? err.hint : "");
    gt_error_clear(&err);
    return said;
}

static const char clean[] = "targets:\n"
                            "  é:\n"
                            "    framework: check\n"
                            "    sources: [a.c]\n"
                            "    devices: [cpu, sim]\n"
                            "    timeout: 120\n";

static void assert_is_clean(const gt_config *config)
{
    ck_assert_uint_eq(config->targets.count, 1);
    const gt_settings *settings = &config->targets.items[0]->settings;
    ck_assert_str_eq(config->targets.items[0]->name.text, "é");
    ck_assert_str_eq(settings->framework, "check");
    ck_assert_uint_eq(settings->sources.count, 1);
    ck_assert_str_eq(settings->sources.items[0].text, "a.c");
    ck_assert_uint_eq(settings->devices, GT_DEVICE_BIT(GT_CPU) | GT_DEVICE_BIT(GT_SIM));
    ck_assert_double_eq(settings->timeout, 120);
    ck_assert_uint_eq(config->checks.count, 3);
}

GT_TEST(other_spellings_give_the_clean_result)
{
    assert_is_clean(load(clean));
    assert_is_clean(load(gt_text_replace(gt_test_arena, clean, "\n", "\r\n")));
    assert_is_clean(load(gt_format(gt_test_arena, "\xef\xbb\xbf---\n%s...\n---\n", clean)));
    assert_is_clean(
        load("checks:\nfixtures: ~\nx-list: &list [CPU]\n"
             "x-base: &base {framework: Check, timeout: 1s}\n"
             "targets:\n  x-note: ignored\n"
             "  é: {timeout: 2m, <<: [*base, {sources: a.c}], devices: [*list, Sim], env: }\n"));
}

GT_TEST(utf16_is_read_in_both_orders_with_or_without_a_mark)
{
    const char *latin1 = gt_text_replace(gt_test_arena, clean, "é", "\xe9");
    for (int form = 0; form < 4; form++) {
        bool big_endian = form & 1;
        gt_buffer bytes = {0};
        if (form & 2)
            gt_buffer_puts(&bytes, big_endian ? "\xfe\xff" : "\xff\xfe");
        for (const char *c = latin1; *c; c++)
            gt_buffer_add(&bytes, (char[]){big_endian ? '\0' : *c, big_endian ? *c : '\0'}, 2);
        ck_assert(gt_fs_write("gputest.yaml", bytes.data, bytes.length, &(gt_error){0}));
        gt_buffer_close(&bytes);
        assert_is_clean(load_file());
    }
}

GT_TEST(mistakes_are_refused_with_their_place)
{
    const char *const cases[][2] = {
        {"", ":1:1: there is no target"},
        {"# only a comment\n", ":1:1: there is no target"},
        {"[a]", ":1:1: the file must be a mapping"},
        {"newer: 1\nversion: 2", ":2:10: this gputest reads version 1"},
        {"target: {}", ":1:1: unknown key 'target' | did you mean 'targets'?"},
        {"targets:\n  a: {command: x}\n  a: {command: y}",
         ":3:3: duplicate key 'a' | it is first given at line 2"},
        {"targets:\n\ta: 1", ":2:1: YAML does not allow a tab"},
        {"targets:\n  a: {timout: 5s}",
         ":2:7: unknown key 'timout' in target 'a' | did you mean 'timeout'?"},
        {"targets:\n  a: {timeout: soon}", ":2:16: 'timeout' takes a time"},
        {"targets:\n  a: {devices: [gpu]}", ":2:17: unknown value 'gpu' in 'devices'"},
        {"targets:\n  a: {framework: gtets}", "did you mean 'gtest'?"},
        {"targets:\n  a: {cmake: {args: -Bout}}", ":2:21: gputest gives CMake its folders"},
        {"targets:\n  a: {cpu: {cuda: {}}}", ":2:13: unknown key 'cuda'"},
        {"targets:\n  a: {cuda: {memory: 1MB}}", ":2:14: unknown key 'memory'"},
        {"targets:\n  a: {sources: *.c}", "put quotes around"},
        {"targets:\n  a: {command: ''}", ":2:16: 'command' is empty"},
        {"targets:\n  a: {defines: \"A\\nB\"}", ":2:16: a value in 'defines' must be one line"},
        {"targets:\n  a: {output: {pass: '('}}", ":2:22: invalid regular expression"},
        {"targets:\n  a: {cases: {match: x}}", ":2:14: a rule in 'cases' needs"},
        {"targets:\n  a: {sweep: {N: [1, 1]}}", ":2:22: 'N' has the value '1' twice"},
        {"targets:\n  a: {needs: nvc}",
         ":2:14: unknown value 'nvc' in 'needs' | did you mean 'nvcc'?"},
        {"targets:\n  a: {fixtures: db}", ":2:17: unknown fixture 'db'"},
        {"targets:\n  checks: {command: x}", ":2:3: the name 'checks' is taken"},
        {"targets: {a: }\n---\nb: 1", ":3:1: the file holds a second YAML document"},
        {"targets: {a: }\n# \xff\n", ":2:3: invalid leading UTF-8"},
        {"checks:\n  gcc: {version: new}", ":2:18: 'version' takes a range"},
        {"coverage: {min: 101}", ":1:17: 'min' takes a percentage"},
        {"targets: {a: }\nfixtures:\n  a: {needs: b}\n  b: {needs: a}",
         ":4:14: fixtures need each other in a cycle: a -> b -> a"},
        {"targets: {a: }\nfixtures:\n  a: {needs: b}\n  b: {scope: target}",
         ":3:14: fixture 'a' cannot need 'b'"},
        {"fixtures: {a-b: , a_b: }", ":1:19: fixtures 'a-b' and 'a_b' would both be"},
    };
    for (size_t i = 0; i < GT_COUNT(cases); i++)
        GT_ASSERT_CONTAINS(refusal(cases[i][0]), cases[i][1]);
}

GT_TEST(an_unquoted_exclusion_is_not_lost)
{
    const gt_config *config = load("targets:\n  a:\n    sources:\n      - a.c\n      - !old/*.c\n");
    ck_assert_str_eq(config->targets.items[0]->settings.sources.items[1].text, "!old/*.c");
}

GT_TEST(includes_are_read_once_and_know_their_file)
{
    gt_test_write("sub/a.yaml",
                  "include: [../shared.yaml, '*.yaml']\ntargets: {a: {sources: a.c}}");
    gt_test_write("shared.yaml", "targets: {shared: }");
    const gt_config *config = load("include: [sub/*.yaml, shared.yaml]");
    ck_assert_uint_eq(config->targets.count, 2);
    ck_assert_str_eq(config->targets.items[0]->settings.sources.items[0].at.file, "sub/a.yaml");

    GT_ASSERT_CONTAINS(
        refusal("include: shared.yaml\ntargets: {shared: }"),
        "shared.yaml:1:11: 'shared' is defined twice | it is first defined at gputest.yaml:2");
    gt_test_write("shared.yaml", "include: gputest.yaml");
    GT_ASSERT_CONTAINS(refusal("include: shared.yaml"),
                       "shared.yaml:1:10: files include each other in a cycle");
    GT_ASSERT_CONTAINS(refusal("include: gone.yaml"), ":1:10: file 'gone.yaml' does not exist");
}

GT_TEST(limits_are_enforced_before_anything_is_expanded)
{
    gt_buffer text = {0};
    gt_buffer_puts(&text, "x-0: &a0 [x, x, x, x, x, x, x, x, x, x]\n");
    for (int i = 1; i < 12; i++)
        gt_buffer_printf(&text, "x-%d: &a%d [*a%d, *a%d, *a%d, *a%d, *a%d]\n", i, i, i - 1, i - 1,
                         i - 1, i - 1, i - 1);
    GT_ASSERT_CONTAINS(refusal(gt_buffer_finish(&text, gt_test_arena)),
                       "exceeds the limit of 2000000 values");

    char *huge = gt_arena_alloc(gt_test_arena, GT_YAML_MAX_BYTES + 2);
    memset(huge, '[', 100000);
    GT_ASSERT_CONTAINS(refusal(huge), "nesting exceeds the limit");
    memset(huge, '#', GT_YAML_MAX_BYTES + 1);
    GT_ASSERT_CONTAINS(refusal(huge), "larger than the limit");

    GT_ASSERT_CONTAINS(refusal("x-v: &v [1, 2, 3, 4, 5, 6, 7, 8]\n"
                               "targets: {a: {sweep: {a: *v, b: *v, c: *v, d: *v, e: *v, f: *v}}}"),
                       ":2:22: this sweep takes the project past the limit");
}

GT_TEST(a_sweep_counts_with_the_last_axis_fastest)
{
    gt_sweep sweep =
        load("targets: {a: {sweep: {n: [1, 2, 3], t: [x, y]}}}")->targets.items[0]->settings.sweep;
    ck_assert_uint_eq(gt_sweep_size(sweep), 6);
    ck_assert_str_eq(gt_sweep_name(gt_test_arena, sweep, 3), "n=2,t=y");
}

GT_TEST(a_damaged_file_loads_or_is_refused_with_a_place)
{
    const char *sample = gt_test_read(GT_SOURCE_DIR "/gputest.yaml");
    for (int i = 0; i < 1500; i++) {
        gt_arena *arena = gt_arena_open();
        char *text = gt_arena_strdup(arena, sample);
        for (int edits = 0; edits < 3; edits++)
            text[gt_test_random(strlen(sample))] = ":[]{},-&*!#'\" \n\t0x"[gt_test_random(18)];
        gt_test_write("gputest.yaml", text);
        gt_error err = {0};
        if (!gt_config_load(arena, "gputest.yaml", &err) &&
            !(err.message && err.at.file && err.at.line))
            ck_abort_msg("round %d: %s", i, err.message);
        gt_error_clear(&err);
        gt_arena_close(arena);
    }
}
