#include "device.h"

#include "accesses.h"
#include "arithmetic.h"
#include "base/text.h"
#include "locals.h"

#include <string.h>

/* Before clang 20, a list in the metadata says which functions are kernels. */
static gt_map listed_kernels(gt_ir *ir)
{
    gt_map names = {0};
    GT_EACH(gt_ir_line *, node, ir->nodes) {
        const char *at = *node ? strstr((*node)->text, " = !{ptr @") : NULL;
        if (at && strstr(at, ", !\"kernel\", "))
            gt_map_put(ir->arena, &names, gt_ir_name(ir->arena, strchr(at, '@')) + 1, at);
    }
    return names;
}

/* LLVM must take a weak variable to have any size and contents, and other users. So it keeps a
 * store that nothing reads, and a load of what nothing has written. */
static void make_variables_weak(gt_ir *ir, gt_device_edits *edits)
{
    static const char *const linkages[] = {"internal ", "linkonce_odr ", "weak_odr ", "dso_local "};
    GT_EACH(gt_ir_line, line, ir->lines) {
        const char *at = *line->text == '@' ? gt_ir_find(line->text, " = ") : NULL;
        if (!at || !(gt_ir_find(at, ") externally_initialized global ") ||
                     gt_ir_find(at, " addrspace(3) global ")))
            continue;
        at += strlen(" = ");
        for (size_t i = 0; i < GT_COUNT(linkages); i++) {
            if (!gt_text_starts_with(at, linkages[i]))
                continue;
            gt_map_put(ir->arena, &edits->linkages, gt_ir_name(ir->arena, line->text), linkages[i]);
            gt_ir_splice(ir, line, at, strlen(linkages[i]), "weak ");
        }
    }
}

/* With a sanitizer's attribute, LLVM makes no load that the source does not: one that it moved out
 * of its `if` could race. No sanitizer runs. */
static void forbid_speculation(gt_ir *ir, gt_ir_line *header)
{
    const char *attributes = gt_ir_find(header->text, " #");
    if (attributes)
        gt_ir_splice(ir, header, attributes, 0, " sanitize_thread");
}

gt_device_edits gt_device_add_checks(gt_ir *ir, gt_sources *sources)
{
    gt_device_edits edits = {0};
    gt_map kernels = listed_kernels(ir), waiting = gt_accesses_find_waits(ir);
    gt_locals_module locals = gt_locals_prepare(ir, sources);
    gt_arithmetic arithmetic = {.ir = ir};
    make_variables_weak(ir, &edits);
    GT_EACH(const gt_ir_function, function, ir->functions) {
        bool is_kernel = gt_map_get(&kernels, function->name) ||
                         gt_ir_find(function->header->text, " ptx_kernel ");
        forbid_speculation(ir, function->header);
        gt_accesses_keep_waits_apart(ir, function);
        gt_accesses_mark_returns(ir, sources, function, is_kernel ? NULL : &waiting);
        if (gt_sources_is_library(sources,
                                  gt_ir_place_of(ir, gt_ir_debug_node(function->header)).path))
            continue;
        gt_pointers pointers = gt_pointers_trace(ir->arena, function);
        gt_accesses_keep(ir, function, &pointers);
        gt_locals_mark(&locals, function, &pointers);
        gt_arithmetic_mark(&arithmetic, function, &pointers);
    }
    return edits;
}

void gt_device_restore(gt_ir *optimized, const gt_device_edits *edits)
{
    GT_EACH(gt_ir_line, line, optimized->lines) {
        const char *at = *line->text == '@' ? gt_ir_find(line->text, " = weak ") : NULL;
        const char *linkage =
            at ? gt_map_get(&edits->linkages, gt_ir_name(optimized->arena, line->text)) : NULL;
        if (linkage)
            gt_ir_splice(optimized, line, at + strlen(" = "), strlen("weak "), linkage);
    }
}
