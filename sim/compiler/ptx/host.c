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

void gt_host_share_variables(gt_ir *ir, const gt_ir *device)
{
    gt_map visible = {0}, names = {0};
    GT_EACH(const gt_ir_line, line, device->lines) {
        if (gt_text_matches("@* = dso_local addrspace(*) externally_initialized *", line->text))
            gt_map_put(ir->arena, &visible, gt_ir_name(ir->arena, line->text), line);
    }
    GT_EACH(const gt_ir_line, line, ir->lines) {
        const char *name = *line->text == '@' ? gt_ir_name(ir->arena, line->text) : "";
        if (!gt_map_get(&visible, name) ||
            !gt_text_starts_with(line->text + strlen(name), " = internal "))
            continue;
        const char *own = gt_format(ir->arena, "@gt.shadow%zu", names.count);
        gt_map_put(ir->arena, &names, name, own);
        gt_ir_append(ir, "%s = weak alias i8, ptr %s", name, own);
    }
    gt_ir_rename_globals(ir, &names);
}

bool gt_host_wants_module(const gt_ir *ir, const gt_ir *device)
{
    return find_line(ir, "@", "c\"" GT_HOST_PLACEHOLDER) ||
           find_line(device, "define dso_local ", "");
}

/* `list` is the line of the constructors or of the destructors, or NULL. */
static gt_strings entries_of(gt_ir *ir, const gt_ir_line *list)
{
    const char *at = list ? strstr(list->text, "] [") : NULL;
    return at ? gt_ir_operands(ir->arena, at + strlen("] [")) : (gt_strings){0};
}

static const char *list_text(gt_ir *ir, const char *list, gt_strings entries)
{
    return gt_format(ir->arena, "%s = appending global [%u x { i32, ptr, ptr }] [%s]", list,
                     entries.count, gt_strings_join(ir->arena, entries, ", "));
}

/* `list` is that of constructors or of destructors. Priority 100 is before any constructor of the
 * user's, and after any destructor. */
static void add_to_list(gt_ir *ir, const char *list, const char *function)
{
    gt_ir_line *old = gt_ir_global(ir, list);
    gt_strings entries = entries_of(ir, old);
    gt_strings_add(
        ir->arena, &entries,
        gt_format(ir->arena, "{ i32, ptr, ptr } { i32 100, ptr %s, ptr null }", function));
    gt_ir_line *line = old ? old : gt_ir_add_line(ir);
    line->text = list_text(ir, list, entries);
}

/* An entry's second name is that of a COMDAT, which its function comes and goes with. */
static const char *guarded_entry(gt_ir *ir, const char *entry, const char *symbol)
{
    const char *at = gt_ir_find(entry, "@"), *function = gt_ir_name(ir->arena, at);
    const char *rest = at + strlen(function), *key = gt_ir_find(rest, "@");
    const char *guard = gt_format(ir->arena, "@gt.guard%u", ir->added.count);
    gt_ir_append(ir,
                 "define internal void %s() %s {\n"
                 "  %%is_alone = icmp eq ptr @%s, null\n"
                 "  br i1 %%is_alone, label %%run, label %%end\n"
                 "run:\n"
                 "  call void %s()\n"
                 "  br label %%end\n"
                 "end:\n"
                 "  ret void\n"
                 "}",
                 guard,
                 key ? gt_format(ir->arena, "comdat($%s)", gt_ir_name(ir->arena, key) + 1) : "",
                 symbol, function);
    return gt_format(ir->arena, "%.*s%s%s", (int)(at - entry), entry, guard, rest);
}

void gt_host_disable_with(gt_ir *ir, const char *symbol)
{
    static const char *const lists[] = {"@llvm.global_ctors", "@llvm.global_dtors"};
    gt_ir_append(ir, "@%s = extern_weak hidden global i8", symbol);
    for (size_t i = 0; i < GT_COUNT(lists); i++) {
        gt_ir_line *line = gt_ir_global(ir, lists[i]);
        gt_strings entries = entries_of(ir, line);
        GT_EACH(const char *, entry, entries)
            *entry = guarded_entry(ir, *entry, symbol);
        if (entries.count)
            line->text = list_text(ir, lists[i], entries);
    }
}

/* For a file of nothing but device functions, which clang would leave out. */
static void add_registration(gt_ir *ir, const char *ptx)
{
    gt_ir_declare(ir, "ptr", "@__cudaRegisterFatBinary", "ptr");
    gt_ir_declare(ir, "void", "@__cudaRegisterFatBinaryEnd", "ptr");
    gt_ir_append(ir,
                 "@gt.code = private constant %s\n"
                 "@gt.wrapper = private constant { i32, i32, ptr, ptr } "
                 "{ i32 1180844977, i32 1, ptr @gt.code, ptr null }\n"
                 "define internal void @gt.register() {\n"
                 "  %%module = call ptr @__cudaRegisterFatBinary(ptr @gt.wrapper)\n"
                 "  call void @__cudaRegisterFatBinaryEnd(ptr %%module)\n"
                 "  ret void\n"
                 "}",
                 gt_ir_string_constant(ir->arena, ptx));
    add_to_list(ir, "@llvm.global_ctors", "@gt.register");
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
    if (!code) {
        add_registration(ir, ptx);
        return;
    }
    code->text =
        gt_format(ir->arena, "%s = private constant %s, align 8", gt_ir_name(ir->arena, code->text),
                  gt_ir_string_constant(ir->arena, ptx));
    if (wrapper)
        wrapper->text =
            gt_text_replace(ir->arena, wrapper->text, ", section \".nvFatBinSegment\"", "");
    if (linked)
        define_registration(ir, linked);
}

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
    add_to_list(ir, "@llvm.global_ctors", "@gt.attach");
    add_to_list(ir, "@llvm.global_dtors", "@gt.detach");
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
