#include "host.h"

#include "base/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define STUB "__device_stub__"
#define LINKED "@__cudaRegisterLinkedBinary"

static gt_ir_line *find_line(const gt_ir *ir, const char *start, const char *part)
{
    GT_EACH(gt_ir_line, line, ir->lines) {
        if (gt_text_starts_with(line->text, start) && strstr(line->text, part))
            return line;
    }
    return NULL;
}

bool gt_host_uses_openmp(const gt_ir *ir)
{
    return find_line(ir, "declare ", " @__kmpc_");
}

bool gt_host_wants_module(const gt_ir *ir)
{
    return find_line(ir, "@", "c\"" GT_HOST_PLACEHOLDER);
}

/* A device link would define this function. The engine links modules as it loads them instead. */
static void define_registration(gt_ir *ir, gt_ir_line *declaration)
{
    const char *name = gt_ir_name(ir->arena, strchr(declaration->text, '@'));
    declaration->text = "";
    gt_ir_declare(ir, "ptr", "@__cudaRegisterFatBinary", "ptr");
    gt_ir_declare(ir, "void", "@__cudaRegisterFatBinaryEnd", "ptr");
    gt_ir_declare(ir, "void", "@__cudaUnregisterFatBinary", "ptr");
    gt_ir_declare(ir, "i32", "@atexit", "ptr");
    gt_ir_append(ir,
                 "@gt.module = internal global ptr null\n"
                 "define internal void @gt.unregister() {\n"
                 "  %%module = load ptr, ptr @gt.module\n"
                 "  call void @__cudaUnregisterFatBinary(ptr %%module)\n"
                 "  ret void\n"
                 "}\n"
                 "define internal void %s(ptr %%names, ptr %%code, ptr %%id, ptr %%callback) {\n"
                 "  %%module = call ptr @__cudaRegisterFatBinary(ptr %%code)\n"
                 "  store ptr %%module, ptr @gt.module\n"
                 "  call void %%names(ptr %%module)\n"
                 "  call void @__cudaRegisterFatBinaryEnd(ptr %%module)\n"
                 "  %%status = call i32 @atexit(ptr @gt.unregister)\n"
                 "  ret void\n"
                 "}",
                 name);
    gt_ir_line *alias = find_line(ir, "@__fatbinwrap", " alias ");
    if (alias)
        alias->text = "";
}

/* In no section of its own: tools would take what is in .nv_fatbin for a fatbin. */
void gt_host_embed_module(gt_ir *ir, const char *ptx)
{
    gt_ir_line *code = find_line(ir, "@", "c\"" GT_HOST_PLACEHOLDER);
    gt_ir_line *wrapper = gt_ir_global(ir, "@__cuda_fatbin_wrapper");
    gt_ir_line *linked = find_line(ir, "declare ", LINKED);
    code->text =
        gt_format(ir->arena, "%s = private constant %s, align 8", gt_ir_name(ir->arena, code->text),
                  gt_ir_string_constant(ir->arena, ptx));
    if (wrapper)
        wrapper->text =
            gt_text_replace(ir->arena, wrapper->text, ", section \".nvFatBinSegment\"", "");
    if (linked)
        define_registration(ir, linked);
}

/* The sections of priority 100 run before any constructor of the user's, and after any destructor.
 */
void gt_host_attach_counters(gt_ir *ir, uint32_t count, const char *description)
{
    gt_ir_append(ir,
                 "@gt.counters = internal global [%u x i64] zeroinitializer\n"
                 "@gt.layout = private constant %s\n"
                 "declare void @gt_sim_coverage_attach(ptr, ptr)\n"
                 "declare void @gt_sim_coverage_detach(ptr)\n"
                 "define internal void @gt.attach() {\n"
                 "  call void @gt_sim_coverage_attach(ptr @gt.layout, ptr @gt.counters)\n"
                 "  ret void\n"
                 "}\n"
                 "define internal void @gt.detach() {\n"
                 "  call void @gt_sim_coverage_detach(ptr @gt.counters)\n"
                 "  ret void\n"
                 "}",
                 count, gt_ir_string_constant(ir->arena, description));
    const char *const lists[][2] = {{"@llvm.global_ctors", "@gt.attach"},
                                    {"@llvm.global_dtors", "@gt.detach"}};
    for (size_t i = 0; i < GT_COUNT(lists); i++) {
        gt_ir_line *old = gt_ir_global(ir, lists[i][0]);
        const char *at = old ? strstr(old->text, "] [") : NULL;
        gt_strings entries = at ? gt_ir_operands(ir->arena, at + strlen("] [")) : (gt_strings){0};
        gt_strings_add(
            ir->arena, &entries,
            gt_format(ir->arena, "{ i32, ptr, ptr } { i32 100, ptr %s, ptr null }", lists[i][1]));
        gt_ir_append(ir, "%s = appending global [%u x { i32, ptr, ptr }] [%s]", lists[i][0],
                     entries.count, gt_strings_join(ir->arena, entries, ", "));
        if (old)
            old->text = "";
    }
}

/* In a mangled name, the identifier's length stands before it, perhaps behind the digits that end
 * another identifier. So the fewest digits that can be the length are taken. */
static const char *start_of_length(const char *text, const char *stub)
{
    const char *at = stub;
    while (at > text && isdigit((unsigned char)at[-1]) &&
           (at == stub || *at == '0' || strtoul(at, NULL, 10) <= strlen(STUB)))
        at--;
    return at < stub && strtoul(at, NULL, 10) > strlen(STUB) ? at : stub;
}

void gt_host_rename_stubs(gt_ir *ir)
{
    GT_EACH(gt_ir_line, line, ir->lines) {
        bool is_metadata = *line->text == '!';
        for (const char *stub;
             (stub = is_metadata ? strstr(line->text, STUB) : gt_ir_find(line->text, STUB));) {
            const char *start = start_of_length(line->text, stub);
            const char *length =
                start == stub
                    ? ""
                    : gt_format(ir->arena, "%zu", (size_t)strtoul(start, NULL, 10) - strlen(STUB));
            gt_ir_splice(ir, line, start, (size_t)(stub - start) + strlen(STUB), length);
        }
    }
}
