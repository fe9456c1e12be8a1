#include "build/wrappers.h"

#include "base/path.h"
#include "base/text.h"
#include "build/commands.h"
#include "platform/fs.h"
#include "platform/system.h"
#include "process/environment.h"

#include <stdlib.h>
#include <string.h>

/* What a script puts around its own arguments. */
typedef struct {
    gt_strings compiler;
    gt_strings first, last;           /* of any call that builds */
    gt_strings counting;              /* of one that makes objects to keep */
    gt_strings link_first, link_last; /* of any link */
    gt_strings program;               /* of the link of a program */
    bool counts_in_links;             /* sources given to a link leave coverage notes too */
} wrapper;

static void put_words(gt_buffer *out, gt_strings words)
{
    GT_EACH(const char *, word, words) {
        gt_buffer_putc(out, ' ');
        gt_text_quote_shell(out, *word);
    }
}

static void put_call(gt_buffer *out, const wrapper *w, const char *name, bool links,
                     bool is_program)
{
    const gt_strings none = {0};
    gt_buffer_printf(out, "%s() { exec", name);
    put_words(out, w->compiler);
    put_words(out, w->first);
    put_words(out, links ? w->link_first : none);
    put_words(out, is_program ? w->program : none);
    gt_buffer_puts(out, " \"$@\"");
    put_words(out, w->last);
    put_words(out, !links || w->counts_in_links ? w->counting : none);
    put_words(out, links ? w->link_last : none);
    gt_buffer_puts(out, "; }\n");
}

static bool write_script(const gt_tree_builder *builder, const gt_tree *tree, const char *path,
                         const wrapper *w)
{
    /* As they were: a compiler that starts another must not get one of these scripts, and
     * gputest-nvcc takes Thrust from the real toolkit. */
    static const char *const restored[] = {"PATH", "CUDA_HOME", "CUDA_PATH"};
    gt_buffer text = {0};
    gt_buffer_puts(&text, "#!/bin/sh\n# Written by gputest.\n");
    for (size_t i = 0; i < GT_COUNT(restored); i++) {
        const char *value = gt_env_get(tree->env, restored[i]);
        gt_buffer_printf(&text, value ? "export %s=" : "unset %s", restored[i]);
        if (value)
            gt_text_quote_shell(&text, value);
        gt_buffer_putc(&text, '\n');
    }
    gt_buffer_puts(&text, "as_is() { exec");
    put_words(&text, w->compiler);
    gt_buffer_puts(&text, " \"$@\"; }\n");
    put_call(&text, w, "compile", false, false);
    put_call(&text, w, "link_library", true, false);
    put_call(&text, w, "link_program", true, true);
    gt_buffer_puts(&text, ". ");
    gt_text_quote_shell(&text,
                        gt_format(builder->arena, "%s/builds/wrap.sh", builder->support_dir));
    gt_buffer_putc(&text, '\n');
    return gt_fs_update(path, gt_buffer_finish(&text, builder->arena), builder->err) &&
           gt_fs_make_program(path, builder->err);
}

static void add_preprocessor_flags(gt_arena *arena, const gt_tree *tree, wrapper *w)
{
    GT_EACH(const char *const, dir, tree->adds.include_dirs)
        gt_strings_add(arena, &w->first, gt_format(arena, "-I%s", *dir));
    GT_EACH(const char *const, define, tree->adds.defines)
        gt_strings_add(arena, &w->last, gt_format(arena, "-D%s", *define));
    if (tree->adds.header)
        GT_STRINGS_ADD(arena, &w->last, "-include", tree->adds.header);
}

static void add_for_host(gt_arena *arena, gt_strings *to, gt_strings flags)
{
    GT_EACH(const char *, flag, flags) {
        if (gt_text_starts_with(*flag, "-std="))
            continue;
        if (**flag == '-')
            GT_STRINGS_ADD(arena, to, "-Xcompiler", gt_nvcc_for_host(arena, *flag));
        else
            gt_strings_add(arena, to, *flag);
    }
}

static wrapper nvcc_wrapper(const gt_tree_builder *builder, const gt_tree *tree)
{
    gt_arena *arena = builder->arena;
    const gt_machine *machine = builder->plan->machine;
    const gt_settings *settings = tree->unit->settings;
    bool is_sim = tree->unit->kind == GT_SIM;
    /* NVIDIA's nvcc leaves the notes of a source that it links at once in a temporary folder. */
    wrapper w = {.counts_in_links = is_sim};
    add_preprocessor_flags(arena, tree, &w);
    if (is_sim) {
        GT_STRINGS_ADD(arena, &w.compiler, builder->sim_compiler, "-ccbin", machine->cxx->path);
        /* Each static copy of the runtime would simulate its own separate GPU. */
        GT_STRINGS_ADD(arena, &w.link_first, "-cudart", "shared");
    } else {
        w.compiler = machine->nvcc->command;
    }
    add_for_host(arena, &w.last, tree->adds.host_flags);
    gt_strings_add_all(arena, &w.last, tree->adds.cuda_flags);
    if (is_sim ? settings->sim_arch.given : settings->arch.count > 0)
        gt_strings_add_all(arena, &w.last, gt_nvcc_gencode(arena, tree->adds.archs));
    if (tree->adds.coverage)
        add_for_host(arena, &w.counting,
                     gt_tree_coverage_flags(builder, true, machine->cxx->is_clang));
    add_for_host(arena, &w.link_last, tree->adds.link_flags);
    /* CMake links with the host compiler itself, and takes only the libraries of nvcc's link. */
    if (tree->adds.coverage && !is_sim && !machine->cxx->is_clang)
        gt_strings_add(arena, &w.link_last, "-lgcov");
    add_for_host(arena, &w.program, tree->adds.program_flags);
    return w;
}

static wrapper host_wrapper(const gt_tree_builder *builder, const gt_tree *tree,
                            gt_strings compiler, bool is_cxx, bool is_clang)
{
    gt_arena *arena = builder->arena;
    wrapper w = {compiler, .counts_in_links = true};
    add_preprocessor_flags(arena, tree, &w);
    GT_EACH(const char *const, flag, tree->adds.host_flags) {
        if (!gt_text_starts_with(*flag, "-std=") || is_cxx == (strstr(*flag, "++") != NULL))
            gt_strings_add(arena, &w.last, *flag);
    }
    /* These come before the folders of a real toolkit that the build may name. */
    if (tree->unit->kind == GT_SIM) {
        gt_strings_add(arena, &w.first, gt_format(arena, "-I%s/sim/include", builder->support_dir));
        gt_strings_add(arena, &w.link_first,
                       gt_format(arena, "-L%s/sim/lib64", builder->support_dir));
    }
    /* One run reads its counts with one gcov, which knows only its own compiler's format. */
    if (tree->adds.coverage && is_clang == builder->plan->machine->cc->is_clang)
        w.counting = gt_tree_coverage_flags(builder, is_cxx, is_clang);
    w.link_last = tree->adds.link_flags;
    w.program = tree->adds.program_flags;
    return w;
}

static bool write_host_compilers(const gt_tree_builder *builder, const gt_tree *tree,
                                 const char *bin)
{
    static const char *const names[] = {"cc", "c++", "gcc", "g++", "clang", "clang++"};
    gt_arena *arena = builder->arena;
    const gt_compiler *chosen[] = {builder->plan->machine->cc, builder->plan->machine->cxx};
    for (size_t i = 0; i < GT_COUNT(names) + GT_COUNT(chosen); i++) {
        const gt_compiler *own = i < GT_COUNT(names) ? NULL : chosen[i - GT_COUNT(names)];
        const char *path =
            own ? own->path
                : gt_system_find_program(arena, names[i], gt_env_get(tree->env, "PATH"));
        const char *real = path ? gt_fs_real_path(arena, path) : NULL;
        if (!real)
            continue;
        bool is_clang = own ? own->is_clang : strstr(names[i], "clang") || strstr(real, "clang");
        wrapper w = host_wrapper(builder, tree, own ? own->command : (gt_strings){&path, 1, 1},
                                 i % 2, is_clang);
        if (!write_script(builder, tree, gt_path_join(arena, bin, gt_path_name(path)), &w))
            return false;
    }
    return true;
}

const char *gt_wrappers_write(const gt_tree_builder *builder, const gt_tree *tree, bool with_host)
{
    static const char *const folders[] = {"include", "lib64", "nvvm"};
    gt_arena *arena = builder->arena;
    const char *toolkit = gt_format(arena, "%s/toolkit", tree->tools);
    const char *bin = gt_format(arena, "%s/bin", toolkit);
    if (!gt_fs_make_dirs(bin, builder->err) ||
        (with_host && !write_host_compilers(builder, tree, bin)))
        return NULL;
    if (tree->unit->kind == GT_CPU)
        return toolkit;
    /* A build finds the rest of the toolkit from where nvcc is. */
    const char *nvcc = tree->unit->kind == GT_SIM
                           ? gt_format(arena, "%s/sim/bin/nvcc", builder->support_dir)
                           : gt_fs_real_path(arena, builder->plan->machine->nvcc->path);
    for (size_t i = 0; nvcc && i < GT_COUNT(folders); i++) {
        const char *folder = gt_path_join(arena, nvcc, gt_format(arena, "../../%s", folders[i]));
        const char *link = gt_path_join(arena, toolkit, folders[i]);
        if (!gt_fs_is_link(link) && !gt_fs_link(folder, link, builder->err))
            return NULL;
    }
    wrapper w = nvcc_wrapper(builder, tree);
    return write_script(builder, tree, gt_format(arena, "%s/nvcc", bin), &w) ? toolkit : NULL;
}

bool gt_wrappers_add_smi(const gt_tree_builder *builder, const gt_tree *tree, gt_strings *env)
{
    gt_arena *arena = builder->arena;
    gt_device_kind kind = tree->unit->kind;
    if (!gt_tree_can_wrap() || !tree->adds.archs.count ||
        (kind != GT_SIM && builder->plan->machine->gpus.list.count))
        return true;
    const char *arch = tree->adds.archs.items[0];
    long number = strtol(arch + strcspn(arch, "0123456789"), NULL, 10);
    gt_buffer text = {0};
    gt_buffer_printf(&text, "#!/bin/sh\n# Written by gputest.\ncapability=%ld.%ld\n. ", number / 10,
                     number % 10);
    gt_text_quote_shell(&text, gt_format(arena, "%s/builds/nvidia-smi.sh", builder->support_dir));
    gt_buffer_putc(&text, '\n');
    const char *dir = gt_format(arena, "%s/driver", tree->tools), *rest = gt_env_get(*env, "PATH");
    const char *path = gt_path_join(arena, dir, "nvidia-smi");
    if (!rest || !gt_text_starts_with(rest, dir))
        gt_env_prepend(arena, env, "PATH", dir);
    const char *script = gt_buffer_finish(&text, arena);
    return gt_fs_make_dirs(dir, builder->err) && gt_fs_update(path, script, builder->err) &&
           gt_fs_make_program(path, builder->err);
}
