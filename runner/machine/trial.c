#include "machine/trial.h"

#include "base/text.h"
#include "diagnose/cases.h"
#include "diagnose/compiler_log.h"
#include "platform/fs.h"

#include <inttypes.h>
#include <jansson.h>
#include <string.h>

enum { BANNER_SECONDS = 30, COMPILE_SECONDS = 120 };

static const struct {
    const char *file, *program;
} samples[] = {
    [GT_C_COMPILER] = {"trial.c",
                       "#include <stdio.h>\nint main(void) { return puts(\"\") < 0; }\n"},
    [GT_CXX_COMPILER] = {"trial.cpp", "#include <new>\nint main() { delete new int; }\n"},
    [GT_MSVC] = {"trial.c", "#include <stdio.h>\nint main(void) { return puts(\"\") < 0; }\n"},
    [GT_NVCC] = {"trial.cu", "__global__ void k(int *p) { *p = 1; }\n"
                             "int main() { k<<<1, 1>>>(nullptr); }\n"},
};

static bool load_cached(gt_arena *arena, gt_compiler *compiler, const char *memo)
{
    json_t *facts = json_load_file(memo, 0, NULL);
    const char *version, *include_dirs, *archs;
    int is_clang, names_headers;
    bool known = facts && json_unpack(facts, "{s:b, s:b, s:s, s:s, s:s}", "clang", &is_clang,
                                      "headers", &names_headers, "version", &version,
                                      "include_dirs", &include_dirs, "archs", &archs) == 0;
    if (known) {
        compiler->is_clang = is_clang;
        compiler->names_headers = names_headers;
        compiler->version = gt_arena_strdup(arena, version);
        compiler->include_dirs = gt_strings_split(arena, include_dirs, "\n");
        compiler->archs = gt_compiler_read_archs(arena, archs);
    }
    json_decref(facts);
    return known;
}

static void save_cached(gt_arena *arena, const gt_compiler *compiler, const char *memo)
{
    json_t *facts = json_pack("{s:b, s:b, s:s, s:s, s:s}", "clang", compiler->is_clang, "headers",
                              compiler->names_headers, "version", compiler->version, "include_dirs",
                              gt_strings_join(arena, compiler->include_dirs, "\n"), "archs",
                              gt_strings_join(arena, compiler->archs, " "));
    /* If this fails, the only cost is another trial next time. */
    json_dump_file(facts, memo, 0);
    json_decref(facts);
}

static gt_exec *add_command(gt_arena *arena, const gt_trial *trial, gt_execs *batch, double timeout)
{
    gt_strings argv = {0};
    gt_strings_add_all(arena, &argv, trial->compiler->command);
    gt_exec *exec = gt_exec_add(arena, batch, argv, timeout);
    exec->options.dir = trial->dir;
    return exec;
}

gt_trial *gt_trial_prepare(gt_arena *arena, gt_compiler *compiler, const char *cache_dir,
                           const char *scratch_dir, double seconds, gt_execs *batch)
{
    uint64_t key = gt_hash(compiler->kind, compiler->identity);
    const char *memo = gt_format(arena, "%s/compiler-%016" PRIx64 ".json", cache_dir, key);
    if (compiler->problem.id || load_cached(arena, compiler, memo))
        return NULL;

    gt_trial *trial = gt_arena_alloc(arena, sizeof *trial);
    *trial = (gt_trial){.compiler = compiler, .memo = memo};
    trial->dir = gt_format(arena, "%s/trial-%016" PRIx64, scratch_dir, key);
    const char *file = samples[compiler->kind].file;
    gt_error err = {0};
    if (!gt_fs_make_dirs(trial->dir, &err) ||
        !gt_fs_update(gt_format(arena, "%s/%s", trial->dir, file), samples[compiler->kind].program,
                      &err)) {
        compiler->problem =
            (gt_cause){GT_CAUSE_BUILD_FAILED, .message = gt_arena_strdup(arena, err.message)};
        gt_error_clear(&err);
        return NULL;
    }

    gt_exec *banner = add_command(arena, trial, batch, seconds > 0 ? seconds : BANNER_SECONDS);
    gt_exec *compile = add_command(arena, trial, batch, seconds > 0 ? seconds : COMPILE_SECONDS);
    if (compiler->kind == GT_MSVC) { /* cl prints its banner when it gets no arguments */
        GT_STRINGS_ADD(arena, &compile->options.argv, "/nologo", "/showIncludes", file,
                       "/Fetrial.exe");
        gt_strings_add(arena, &compile->options.env, GT_CL_IN_ENGLISH);
    } else {
        GT_STRINGS_ADD(arena, &banner->options.argv, "--version");
        GT_STRINGS_ADD(arena, &compile->options.argv, file, "-o", "trial.exe");
    }
    if (compiler->kind == GT_NVCC) {
        gt_exec *archs = add_command(arena, trial, batch, banner->options.timeout);
        GT_STRINGS_ADD(arena, &archs->options.argv, "--list-gpu-code");
        GT_STRINGS_ADD(arena, &compile->options.argv, "-v");
        trial->archs = archs;
    }
    trial->banner = banner;
    trial->compile = compile;
    return trial;
}

static gt_cause failure(gt_arena *arena, const gt_trial *trial)
{
    gt_strings lines = gt_strings_split(arena, trial->compile->output, "\n"), said = {0};
    GT_EACH(const char *, line, lines) {
        if (!gt_text_starts_with(*line, "#")) /* the steps that -v lists */
            gt_strings_add(arena, &said, *line);
    }
    const char *log = gt_strings_join(arena, said, "\n");
    const char *reason = gt_diagnose_first_error(arena, log).message;
    if (trial->compile->ok)
        reason = "it wrote no output file";
    else if (!reason || trial->compile->timed_out)
        reason = gt_format(arena, "it %s", trial->compile->failure);

    gt_cause cause = gt_diagnose_toolchain(log);
    if (!cause.id)
        cause = gt_diagnose_with_installed_rules(arena, log);
    if (!cause.id)
        cause.id = trial->compile->timed_out ? GT_CAUSE_TIMEOUT : GT_CAUSE_BUILD_FAILED;
    cause.message =
        gt_format(arena, "%s cannot compile a small program: %s", trial->compiler->path, reason);
    return cause;
}

void gt_trial_conclude(gt_arena *arena, const gt_trial *trial)
{
    gt_compiler *compiler = trial->compiler;
    compiler->version = gt_compiler_read_version(arena, trial->banner->output);
    compiler->is_clang = strstr(trial->banner->output, "clang version") != NULL;
    compiler->names_headers = strstr(trial->compile->output, "Note: including file: ") != NULL;
    compiler->include_dirs = gt_compiler_read_include_dirs(arena, trial->compile->output);
    if (trial->archs && trial->archs->ok)
        compiler->archs = gt_compiler_read_archs(arena, trial->archs->output);
    if (!trial->compile->ok || !gt_fs_is_file(gt_format(arena, "%s/trial.exe", trial->dir)))
        compiler->problem = failure(arena, trial);
    else if (compiler->version && !(trial->archs && trial->archs->timed_out))
        save_cached(arena, compiler, trial->memo);
}
