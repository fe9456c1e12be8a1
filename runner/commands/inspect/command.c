#include "inspect/command.h"

#include "binary/fit.h"
#include "platform/fs.h"
#include "results/verdict.h"
#include "text/console.h"
#include "json/json.h"

/* Of more files without GPU code than this, only their number is printed. */
enum { MAX_PLAIN_FILES = 20 };

static json_t *runs_on(const gt_binary *binary, int arch)
{
    gt_binary_fit fit = gt_binary_fit_of(binary, (gt_gpu_target){arch, 0});
    return fit.fit == GT_FIT_UNKNOWN ? json_null() : json_boolean(!fit.refused);
}

static json_t *file_object(gt_arena *arena, const gt_binary *binary, int arch)
{
    static const char *const keys[GT_CODE_KINDS] = {"sass", "ptx", "lto"};
    json_t *object = json_pack("{s:o}", "path", gt_json_text(binary->path));
    for (gt_code_kind kind = 0; kind < GT_CODE_KINDS; kind++) {
        gt_strings archs = gt_binary_archs(arena, binary, kind);
        if (kind != GT_LTO || archs.count)
            json_object_set_new(object, keys[kind], gt_json_texts(archs));
    }
    if (binary->problem)
        json_object_set_new(object, "error", gt_json_text(binary->problem));
    else if (arch && binary->containers.count)
        json_object_set_new(object, "runs", runs_on(binary, arch));
    return object;
}

static void print_json(gt_arena *arena, gt_binaries all, int arch)
{
    fputs("{\"files\": [", stdout);
    GT_EACH(const gt_binary *, binary, all)
        gt_json_write(stdout, binary == all.items ? "\n  " : ",\n  ",
                      file_object(arena, *binary, arch));
    fputs("]}\n", stdout);
}

static void print_fit(gt_arena *arena, const gt_console *console, const gt_binary *binary, int arch)
{
    gt_gpu_target gpu = {arch, 0};
    gt_cause cause = gt_binary_refuse(arena, binary, gpu);
    if (cause.id)
        gt_console_print(console, GT_BAD, "  %s: %s\n  remedy: %s\n", cause.id, cause.message,
                         cause.hint);
    else if (gt_binary_fit_of(binary, gpu).fit == GT_FIT_UNKNOWN)
        gt_console_print(console, GT_PLAIN, "  cannot tell whether it runs on sm_%d\n", arch);
    else
        gt_console_print(console, GT_GOOD, "  runs on sm_%d%s\n", arch,
                         gt_binary_fit_of(binary, gpu).fit == GT_FIT_NATIVE
                             ? ""
                             : ", once it has been compiled for that GPU at load time (JIT)");
}

static void print_text(gt_arena *arena, gt_binaries all, int arch)
{
    gt_console console = gt_console_open(stdout);
    size_t plain = 0;
    GT_EACH(const gt_binary *, each, all)
        plain += !(*each)->problem && !(*each)->containers.count;
    GT_EACH(const gt_binary *, each, all) {
        const gt_binary *binary = *each;
        bool has_code = binary->containers.count > 0;
        if (binary->problem || (!has_code && plain > MAX_PLAIN_FILES))
            continue;
        gt_console_print(&console, GT_BOLD, "%s", binary->path);
        gt_console_print(&console, GT_PLAIN, ": %s\n",
                         has_code ? gt_binary_describe(arena, binary) : "no GPU code");
        if (has_code && arch)
            print_fit(arena, &console, binary, arch);
    }
    if (plain > MAX_PLAIN_FILES)
        gt_console_print(&console, GT_DIM, "%zu files hold no GPU code; --json lists them\n",
                         plain);
}

static int judge(gt_binaries all, int arch)
{
    gt_console errors = gt_console_open(stderr);
    bool any_broken = false, any_code = false, any_refused = false;
    fflush(stdout);
    GT_EACH(const gt_binary *, each, all) {
        const gt_binary *binary = *each;
        if (binary->problem)
            gt_console_print(&errors, GT_PLAIN, "gputest: error: %s %s\n", binary->path,
                             binary->problem);
        any_broken |= binary->problem != NULL;
        any_code |= binary->containers.count > 0;
        any_refused |= gt_binary_fit_of(binary, (gt_gpu_target){arch, 0}).refused > 0;
    }
    if (any_broken)
        return GT_EXIT_USAGE;
    if (!all.count)
        fputs("No program, library or object was found there.\n", stderr);
    else if (arch && !any_code)
        fprintf(stderr, "There is no kernel to run on sm_%d.\n", arch);
    return arch && (any_refused || !any_code) ? GT_EXIT_FAILED : GT_EXIT_OK;
}

int gt_command_inspect(gt_arena *arena, gt_strings paths, int arch, bool as_json)
{
    gt_binaries all = {0};
    GT_EACH(const char *const, path, paths) {
        if (gt_fs_is_dir(*path))
            gt_binary_read_folder(arena, *path, &all);
        else
            GT_PUSH(arena, &all, gt_binary_read(arena, *path));
    }
    (as_json ? print_json : print_text)(arena, all, arch);
    return judge(all, arch);
}
