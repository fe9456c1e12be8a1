#include "statics.h"

#include "base/text.h"

#include <string.h>

void gt_statics_unite(gt_ir *ir)
{
    gt_map names = {0};
    GT_EACH(const gt_ir_line, line, ir->lines) {
        if (!gt_text_starts_with(line->text, "@_Z"))
            continue;
        const char *own = gt_ir_name(ir->arena, line->text), *suffix = strstr(own, "__static__");
        const char *first = suffix ? gt_format(ir->arena, "%.*s", (int)(suffix - own), own) : NULL;
        gt_ir_line *declaration = first ? gt_ir_global(ir, first) : NULL;
        if (declaration && gt_ir_find(declaration->text, " = external ")) {
            gt_map_put(ir->arena, &names, first, own);
            declaration->text = "";
        }
    }
    gt_ir_rename_globals(ir, &names);
}

void gt_statics_keep(gt_ir *ir, gt_device_edits *edits)
{
    GT_EACH(gt_ir_line, line, ir->lines) {
        if (!gt_text_matches("@_ZL* = internal addrspace(1) global *", line->text) &&
            !gt_text_matches("@_ZL* = internal addrspace(4) *", line->text))
            continue;
        const char *kind = gt_ir_find(line->text, ") ") + strlen(") ");
        gt_map_put(ir->arena, &edits->linkages, gt_ir_name(ir->arena, line->text), "internal ");
        if (!gt_text_starts_with(kind, "externally_initialized "))
            gt_ir_splice(ir, line, kind, strcspn(kind, " "), "externally_initialized global");
        gt_ir_splice(ir, line, gt_ir_find(line->text, "internal "), strlen("internal "), "weak ");
    }
}
