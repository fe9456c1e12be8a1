#include "machine/vswhere.h"

#include "base/text.h"
#include "machine/limit.h"
#include "platform/fs.h"
#include "platform/system.h"

enum { QUERY_SECONDS = 15 };

const gt_exec *gt_vswhere_prepare(gt_arena *arena, gt_execs *batch)
{
    const char *programs = gt_system_getenv("ProgramFiles(x86)"), *vswhere = NULL;
    const char *names[] = {
        "vswhere", "vswhere.exe",
        programs ? gt_format(arena, "%s/Microsoft Visual Studio/Installer/vswhere.exe", programs)
                 : NULL};
    for (size_t i = 0; !vswhere && i < GT_COUNT(names) && names[i]; i++)
        vswhere = gt_system_find_program(arena, names[i], NULL);
    if (!vswhere)
        return NULL;
    gt_strings argv = {0};
    /* Without -products, the Build Tools are left out. */
    GT_STRINGS_ADD(arena, &argv, vswhere, "-products", "*", "-requires",
                   "Microsoft.VisualStudio.Component.VC.Tools.x86.x64", "-property",
                   "installationPath", "-utf8");
    return gt_exec_add(arena, batch, argv, gt_probe_time_limit(QUERY_SECONDS));
}

static void add_toolsets(gt_arena *arena, const char *root, gt_visual_studios *studios)
{
    const char *dir = gt_format(arena, "%s/VC/Tools/MSVC", root);
    gt_strings toolsets = gt_fs_list(arena, dir);
    uint32_t before = studios->count;
    for (uint32_t i = toolsets.count; i-- > 0;) {
        const char *toolset = toolsets.items[i];
        const char *cl = gt_format(arena, "%s/%s/bin/Hostx64/x64/cl.exe", dir, toolset);
        /* Toolset 14.38 holds cl 19.38. */
        const char *version =
            gt_text_starts_with(toolset, "14.") ? gt_format(arena, "19.%.2s", toolset + 3) : NULL;
        if (gt_fs_is_file(cl))
            GT_PUSH(arena, studios, (gt_visual_studio){root, cl, version});
    }
    if (studios->count == before)
        GT_PUSH(arena, studios, (gt_visual_studio){.root = root});
}

gt_visual_studios gt_vswhere_conclude(gt_arena *arena, const gt_exec *query)
{
    gt_visual_studios studios = {0};
    gt_strings roots = gt_strings_split(arena, query && query->ok ? query->output : "", "\n");
    GT_EACH(const char *, root, roots)
        add_toolsets(arena, *root, &studios);
    return studios;
}

void gt_vswhere_advise(gt_arena *arena, gt_visual_studios studios, gt_compiler *cl)
{
    if (cl->command.count || !studios.count)
        return;
    const char *root = studios.items[0].root;
    cl->problem.message = gt_format(arena, "cl is not on PATH, though it is installed in %s", root);
    cl->problem.hint =
        gt_format(arena, "call \"%s\\VC\\Auxiliary\\Build\\vcvarsall.bat\" x64", root);
}
