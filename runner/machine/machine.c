#include "machine/machine.h"

#include "base/path.h"
#include "base/text.h"
#include "machine/checks.h"
#include "machine/mingw.h"
#include "machine/trial.h"
#include "machine/vcvars.h"
#include "platform/system.h"

#include <stdlib.h>
#include <string.h>

/* The program beside `name` with `from` replaced by `to` in its file name: gcc-13 gives g++-13.
 * NULL if `name` is not of that family. */
static const char *sibling(gt_arena *arena, const char *name, const char *from, const char *to)
{
    const char *file = name ? gt_path_name(name) : "";
    if (!strstr(file, from))
        return NULL;
    return gt_format(arena, "%.*s%s", (int)(file - name), name,
                     gt_text_replace(arena, file, from, to));
}

/* CC or CXX, if it is set and names cl or, with `is_cl` false, anything else. */
static const char *chosen(gt_arena *arena, const char *variable, bool is_cl)
{
    const char *value = gt_system_getenv(variable);
    return value && gt_compiler_is_cl(arena, value) == is_cl ? value : NULL;
}

static const char *variable_naming_cl(gt_arena *arena)
{
    return chosen(arena, "CXX", true) ? "CXX" : chosen(arena, "CC", true) ? "CC" : NULL;
}

static gt_compiler *find_cl(gt_arena *arena)
{
    const char *variable = variable_naming_cl(arena);
    return gt_compiler_find(arena, GT_MSVC, variable ? gt_system_getenv(variable) : "cl", variable);
}

/* CC and CXX should be of one family, or their coverage data do not mix. So the one that is not
 * set follows the one that is. */
static gt_compiler *find_host(gt_arena *arena, bool is_cxx)
{
    static const char *const families[][2] = {{"gcc", "g++"}, {"clang", "clang++"}, {"cc", "c++"}};
    static const char *const variables[] = {"CC", "CXX"};
    gt_compiler_kind kind = is_cxx ? GT_CXX_COMPILER : GT_C_COMPILER;
    const char *own = chosen(arena, variables[is_cxx], false);
    const char *other = chosen(arena, variables[!is_cxx], false);
    if (own)
        return gt_compiler_find(arena, kind, own, variables[is_cxx]);

    gt_strings names = {0};
    for (size_t i = GT_COUNT(families); i-- > 0;) {
        const char *name = sibling(arena, other, families[i][!is_cxx], families[i][is_cxx]);
        if (name)
            gt_strings_add(arena, &names, name);
    }
    for (size_t i = 0; i < GT_COUNT(families); i++)
        gt_strings_add(arena, &names, families[i][is_cxx]);
    GT_EACH(const char *, name, names) {
        gt_compiler *compiler = gt_compiler_find(arena, kind, *name, NULL);
        if (!compiler->problem.id)
            return compiler;
    }
    return gt_compiler_find(arena, kind, families[0][is_cxx], NULL);
}

static bool nvcc_takes_cl(gt_arena *arena)
{
    return gt_system_is("windows") || variable_naming_cl(arena);
}

gt_compiler *gt_machine_find_nvcc(gt_arena *arena, const char *path)
{
    const char *name = path ? path : gt_system_getenv("CUDACXX"),
               *host = gt_system_getenv("CUDAHOSTCXX");
    gt_compiler *nvcc =
        gt_compiler_find(arena, GT_NVCC, name ? name : "nvcc", name && !path ? "CUDACXX" : NULL);
    if (host)
        gt_compiler_set_host(arena, nvcc,
                             gt_compiler_find(arena, GT_CXX_COMPILER, host, "CUDAHOSTCXX"), true);
    else if (nvcc_takes_cl(arena))
        gt_compiler_set_host(arena, nvcc, find_cl(arena), variable_naming_cl(arena));
    else
        gt_compiler_set_host(arena, nvcc, find_host(arena, true),
                             gt_system_getenv("CC") || gt_system_getenv("CXX"));
    return nvcc;
}

/* A check looks at the compiler that would be used: CC=gcc-13 is the gcc to check. */
static gt_compiler *find_checked(gt_arena *arena, const char *name)
{
    if (strcmp(name, "nvcc") == 0)
        return gt_machine_find_nvcc(arena, NULL);
    if (strcmp(name, "cl") == 0)
        return find_cl(arena);
    const char *cc = gt_system_getenv("CC");
    bool is_cc = cc && strstr(gt_path_name(cc), name);
    return gt_compiler_find(arena, GT_C_COMPILER, is_cc ? cc : name, is_cc ? "CC" : NULL);
}

/* Returns the equal compiler that is in `all` already, or adds this one. */
static const gt_compiler *intern_compiler(gt_arena *arena, gt_compilers *all, gt_compiler *compiler)
{
    GT_EACH(gt_compiler *, known, *all) {
        if ((*known)->kind == compiler->kind && !compiler->problem.id &&
            strcmp((*known)->identity, compiler->identity) == 0)
            return *known;
    }
    GT_PUSH(arena, all, compiler);
    return compiler;
}

/* A developer prompt chooses cl for the CPU. Elsewhere gcc comes first, since it counts lines. */
static void add_cl(gt_arena *arena, bool had_cl, gt_compilers *all, gt_machine *machine)
{
    if (!nvcc_takes_cl(arena))
        return;
    gt_compiler *cl = find_cl(arena);
    bool is_open = !gt_system_getenv("CC") && !gt_system_getenv("CXX");
    machine->cpu_uses_cl =
        variable_naming_cl(arena) || (is_open && (had_cl || (cl->path && !machine->cc->path)));
    if (machine->cpu_uses_cl || (machine->nvcc && machine->nvcc->path))
        machine->cl = intern_compiler(arena, all, cl);
}

static void prefer_own_dlls(gt_arena *arena, const gt_compiler *cxx)
{
    if (!gt_system_is("windows") || !cxx->path)
        return;
    gt_strings dirs = gt_mingw_prefer_runtime(arena, gt_system_path_dirs(arena, NULL),
                                              gt_path_dir(arena, cxx->path));
    if (dirs.count)
        gt_system_setenv("PATH", gt_system_path_value(arena, dirs));
}

static bool misses_cl(gt_compilers compilers)
{
    GT_EACH(gt_compiler *, compiler, compilers) {
        if ((*compiler)->kind == GT_MSVC && !(*compiler)->path)
            return true;
    }
    return false;
}

static void run_probes(gt_arena *arena, gt_supervisor *supervisor, gt_machine_request request,
                       gt_compilers compilers, gt_strings frameworks, gt_machine *machine)
{
    gt_execs batch = request.alongside;
    GT_LIST(gt_trial *) trials = {0};
    const gt_exec *driver =
        request.gpus ? gt_gpus_prepare(arena, &batch, request.is_thorough) : NULL;
    const gt_exec *vswhere =
        request.is_thorough || misses_cl(compilers) ? gt_vswhere_prepare(arena, &batch) : NULL;
    const gt_exec *front_end =
        request.front_end && request.cache_dir
            ? gt_front_end_prepare(arena, machine->cxx,
                                   request.is_thorough ? request.cache_dir : NULL, &batch)
            : NULL;
    for (uint32_t i = 0; request.cache_dir && i < compilers.count; i++) {
        gt_trial *trial = gt_trial_prepare(arena, compilers.items[i], request.cache_dir,
                                           request.scratch_dir, request.trial_seconds, &batch);
        if (trial)
            GT_PUSH(arena, &trials, trial);
    }
    GT_EACH(const char *, name, frameworks)
        GT_PUSH(
            arena, &machine->frameworks,
            gt_framework_prepare(arena, *name, request.is_thorough, request.scratch_dir, &batch));
    gt_exec_all(arena, supervisor, batch);

    GT_EACH(gt_trial *, trial, trials)
        gt_trial_conclude(arena, *trial);
    GT_EACH(gt_framework *, framework, machine->frameworks)
        gt_framework_conclude(arena, *framework);
    if (driver)
        machine->gpus = gt_gpus_conclude(arena, driver, getenv("CUDA_VISIBLE_DEVICES"));
    if (front_end)
        machine->front_end = gt_front_end_conclude(arena, front_end);
    machine->studios = gt_vswhere_conclude(arena, vswhere);
    GT_EACH(gt_compiler *, compiler, compilers) {
        if ((*compiler)->kind == GT_MSVC && !(*compiler)->path && machine->studio_problem.id)
            (*compiler)->problem = machine->studio_problem;
        else if ((*compiler)->kind == GT_MSVC)
            gt_vswhere_advise(arena, machine->studios, *compiler);
    }
}

const gt_machine *gt_machine_probe(gt_arena *arena, gt_supervisor *supervisor,
                                   gt_machine_request request)
{
    gt_machine *machine = gt_arena_alloc(arena, sizeof *machine);
    gt_compilers compilers = {0};
    gt_strings frameworks = {0};
    bool had_cl = gt_system_is("windows") && gt_system_find_program(arena, "cl", NULL);
    machine->studio_problem = gt_vcvars_enter(arena, supervisor, request.cache_dir);
    if (request.host_compilers) {
        machine->cc = intern_compiler(arena, &compilers, find_host(arena, false));
        machine->cxx = intern_compiler(arena, &compilers, find_host(arena, true));
        prefer_own_dlls(arena, machine->cxx);
    }
    if (request.nvcc)
        machine->nvcc = intern_compiler(arena, &compilers, gt_machine_find_nvcc(arena, NULL));
    if (request.host_compilers)
        add_cl(arena, had_cl, &compilers, machine);
    GT_EACH(gt_compiler *, other, request.others)
        GT_PUSH(arena, &compilers, *other);
    if (request.is_thorough)
        gt_strings_add_array(arena, &frameworks, gt_framework_names);

    uint32_t checks = request.config ? request.config->checks.count : 0;
    const gt_compiler **checked = gt_arena_alloc(arena, checks * sizeof *checked);
    for (uint32_t i = 0; i < checks; i++) {
        const gt_check *check = request.config->checks.items[i];
        if (gt_check_is_for_this_os(check) && check->is_framework)
            gt_strings_add_new(arena, &frameworks, check->name.text);
        else if (gt_check_is_for_this_os(check))
            checked[i] = intern_compiler(arena, &compilers, find_checked(arena, check->name.text));
    }

    run_probes(arena, supervisor, request, compilers, frameworks, machine);
    /* An interrupted probe says nothing about the machine. */
    for (uint32_t i = 0; i < checks && !gt_supervisor_interrupted(supervisor); i++) {
        const gt_check *check = request.config->checks.items[i];
        GT_PUSH(arena, &machine->checks,
                gt_check_judge(arena, check, checked[i],
                               gt_machine_framework(machine, check->name.text), &machine->gpus));
    }
    return machine;
}

const gt_compiler *gt_machine_host(const gt_machine *machine, gt_device_kind kind, bool is_cxx)
{
    bool uses_cl = kind == GT_CPU ? machine->cpu_uses_cl : kind != GT_SIM && machine->cl;
    return uses_cl ? machine->cl : is_cxx ? machine->cxx : machine->cc;
}

const gt_framework *gt_machine_framework(const gt_machine *machine, const char *name)
{
    GT_EACH(gt_framework *const, framework, machine->frameworks) {
        if (strcmp((*framework)->name, name) == 0)
            return *framework;
    }
    return NULL;
}

const gt_case *gt_machine_check(const gt_machine *machine, const char *name)
{
    GT_EACH(gt_case *const, check, machine->checks) {
        if (strcmp((*check)->name, name) == 0)
            return *check;
    }
    return NULL;
}

gt_strings gt_machine_gcov(gt_arena *arena, const gt_compiler *compiler, const char **name)
{
    const char *tool = *name = compiler->is_clang ? "llvm-cov" : "gcov";
    const char *version = compiler->version ? compiler->version : "";
    const char *candidates[] = {
        gt_system_getenv("GCOV"),
        sibling(arena, compiler->path, compiler->is_clang ? "clang" : "gcc", tool),
        gt_format(arena, "%s-%.*s", tool, (int)strcspn(version, "."), version),
        tool,
        gt_system_is("macos") ? "gcov" : NULL, /* Apple's is llvm-cov under that name */
    };
    for (size_t i = 0; i < GT_COUNT(candidates); i++) {
        if (!candidates[i])
            continue;
        gt_strings command = gt_compiler_find(arena, GT_C_COMPILER, candidates[i], NULL)->command;
        if (command.count == 1 && strstr(gt_path_name(command.items[0]), "llvm-cov"))
            gt_strings_add(arena, &command, "gcov");
        if (command.count)
            return command;
    }
    return (gt_strings){0};
}
