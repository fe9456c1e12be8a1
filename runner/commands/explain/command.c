#include "explain/command.h"

#include "base/path.h"
#include "config/config.h"
#include "diagnose/explain.h"
#include "platform/fs.h"
#include "results/verdict.h"
#include "text/console.h"
#include "json/json.h"

#include <inttypes.h>
#include <string.h>

/* The folder of the gputest.yaml here or above; without one, the working directory. */
static const char *project_dir(gt_arena *arena)
{
    gt_error none = {0};
    const char *here = gt_fs_real_path(arena, ".");
    const char *config = here ? gt_config_find(arena, here, &none) : NULL;
    gt_error_clear(&none);
    return config ? gt_path_dir(arena, config) : ".";
}

static bool explain(gt_arena *arena, const gt_rules *rules, const char *path,
                    gt_explanations *found, gt_error *err)
{
    FILE *log = path ? fopen(path, "rb") : stdin;
    if (!log)
        return gt_fs_fail(err, "read", path);
    gt_explainer *explainer = gt_explainer_open(rules);
    bool ok = gt_explainer_read(explainer, log) ||
              gt_fs_fail(err, "read", path ? path : "standard input");
    *found = gt_explainer_close(explainer, arena);
    if (path)
        fclose(log);
    return ok;
}

static void print_json(gt_explanations found)
{
    fputs("{\"causes\": [", stdout);
    GT_EACH(const gt_explanation, e, found) {
        gt_json_write(stdout, e == found.items ? "\n  " : ",\n  ",
                      json_pack("{s:s, s:I, s:I, s:o, s:o*, s:o, s:b, s:o}", "id", e->id, "count",
                                (json_int_t)e->count, "line", (json_int_t)e->line, "remedy",
                                gt_json_text(e->remedy), "meaning", gt_json_text(e->meaning),
                                "evidence", gt_json_text(e->evidence), "certain",
                                !e->is_guess && !e->is_unproven, "echoes",
                                gt_json_texts(e->echoes)));
    }
    fputs("]}\n", stdout);
}

static void print_cause(gt_arena *arena, const gt_console *console, const gt_explanation *e)
{
    gt_console_print(console, GT_BAD, "%s", e->id);
    gt_console_print(console, GT_PLAIN, "%s%s%s\n",
                     e->is_guess      ? " (most likely)"
                     : e->is_unproven ? " (perhaps harmless)"
                                      : "",
                     e->meaning ? ": " : "", e->meaning ? e->meaning : "");
    gt_console_print(console, GT_DIM, "  line %" PRId64 "%s: %s\n", e->line,
                     e->count > 1 ? gt_format(arena, ", and %" PRId64 " more", e->count - 1) : "",
                     e->evidence);
    if (e->echoes.count)
        gt_console_print(console, GT_DIM, "  it accounts for what looks like %s\n",
                         gt_strings_join(arena, e->echoes, " and "));
    gt_console_print(console, GT_PLAIN, "  remedy: %s\n", e->remedy);
}

static void print_text(gt_arena *arena, gt_explanations found)
{
    gt_console console = gt_console_open(stdout);
    GT_EACH(const gt_explanation, e, found) {
        if (e != found.items)
            gt_console_print(&console, GT_PLAIN, "\nalso ");
        print_cause(arena, &console, e);
    }
    if (!found.count)
        fputs("No cause related to GPUs was found in this log.\n", stderr);
}

int gt_command_explain(gt_arena *arena, const char *path, gt_strings rule_files, bool as_json,
                       gt_error *err)
{
    gt_strings files = gt_rules_files(arena, project_dir(arena));
    gt_strings_add_all(arena, &files, rule_files);
    gt_rules *rules = gt_rules_open(files, err);
    gt_explanations found = {0};
    bool ok = rules && explain(arena, rules, strcmp(path, "-") == 0 ? NULL : path, &found, err);
    gt_rules_close(rules);
    if (ok && as_json)
        print_json(found);
    else if (ok)
        print_text(arena, found);
    return ok ? GT_EXIT_OK : GT_EXIT_USAGE;
}
