/* The section is a list of strings, each ended by a NUL. Each is a key, a space and a value. */
#include "manifest.h"

#include "base/map.h"
#include "base/text.h"

#include <string.h>

char *gt_manifest_marker(gt_arena *arena, const char *name)
{
    return gt_format(arena, "%s.device", name);
}

void gt_manifest_define(const char *symbol, bool is_weak, gt_buffer *out)
{
    gt_buffer_printf(out,
                     ".pushsection .rodata.gputest,\"a\"\n%s \"%s\"\n.type \"%s\",%%object\n"
                     ".size \"%s\",1\n\"%s\": .byte 0\n.popsection\n",
                     is_weak ? ".weak" : ".globl", symbol, symbol, symbol, symbol);
}

/* Linkers name the section that an undefined symbol is used in. R keeps it from --gc-sections. */
void gt_manifest_require(gt_arena *arena, const char *symbol, const char *place, gt_buffer *out)
{
    gt_buffer_puts(out, ".pushsection ");
    gt_text_quote_c(out, gt_format(arena, ".data.%s", place));
    gt_buffer_printf(out, ",\"awR\"\n.balign 8\n.quad \"%s\"\n.popsection\n", symbol);
}

static void put(gt_arena *arena, const char *key, const char *value, gt_buffer *out)
{
    gt_buffer_puts(out, ".asciz ");
    gt_text_quote_c(out, gt_format(arena, "%s %s", key, value));
    gt_buffer_putc(out, '\n');
}

static void put_each(gt_arena *arena, const char *key, gt_strings values, gt_buffer *out)
{
    GT_EACH(const char *, value, values)
        put(arena, key, *value, out);
}

static void put_section(gt_arena *arena, const gt_manifest *manifest, gt_buffer *out)
{
    gt_buffer_puts(out, ".pushsection " GT_MANIFEST_SECTION ",\"e\"\n");
    put(arena, "id", manifest->id, out);
    put(arena, "source", manifest->source, out);
    put(arena, "object", manifest->object, out);
    if (manifest->dir)
        put(arena, "dir", manifest->dir, out);
    put_each(arena, "argument", manifest->arguments, out);
    put_each(arena, "defines", manifest->defines, out);
    put_each(arena, "shares", manifest->shares, out);
    GT_EACH(const gt_need, need, manifest->needs) {
        put(arena, "needs", need->name, out);
        put(arena, "for", need->caller, out);
        put(arena, "at", need->place, out);
    }
    if (manifest->has_pointers)
        put(arena, "pointers", "", out);
    if (manifest->is_relocatable)
        put(arena, "relocatable", "", out);
    gt_buffer_puts(out, ".popsection\n");
}

static void define_each(gt_arena *arena, gt_strings names, bool are_weak, gt_buffer *out)
{
    GT_EACH(const char *, name, names)
        gt_manifest_define(gt_manifest_marker(arena, *name), are_weak, out);
}

/* Relocatable code has a device link, which defines the markers that nothing turns out to need.
 * Other code may have none, and two such files may define one name. */
void gt_manifest_assemble(gt_arena *arena, const gt_manifest *manifest, gt_buffer *out)
{
    gt_map required = {0};
    put_section(arena, manifest, out);
    define_each(arena, manifest->defines, !manifest->is_relocatable, out);
    define_each(arena, manifest->shares, true, out);
    define_each(arena, manifest->kernels, true, out);
    GT_EACH(const gt_need, need, manifest->needs) {
        if ((*need->caller && !manifest->is_relocatable) || gt_map_get(&required, need->name))
            continue;
        gt_map_put(arena, &required, need->name, need);
        gt_manifest_require(arena, gt_manifest_marker(arena, need->name), need->place, out);
    }
}

static void read_field(gt_arena *arena, gt_manifest *manifest, const char *key, const char *value)
{
    gt_need *last =
        manifest->needs.count ? &manifest->needs.items[manifest->needs.count - 1] : NULL;
    if (gt_text_equal(key, "source"))
        manifest->source = value;
    else if (gt_text_equal(key, "object"))
        manifest->object = value;
    else if (gt_text_equal(key, "dir"))
        manifest->dir = value;
    else if (gt_text_equal(key, "argument"))
        gt_strings_add(arena, &manifest->arguments, value);
    else if (gt_text_equal(key, "defines"))
        gt_strings_add(arena, &manifest->defines, value);
    else if (gt_text_equal(key, "shares"))
        gt_strings_add(arena, &manifest->shares, value);
    else if (gt_text_equal(key, "needs"))
        GT_PUSH(arena, &manifest->needs, (gt_need){value, "", ""});
    else if (last && gt_text_equal(key, "for"))
        last->caller = value;
    else if (last && gt_text_equal(key, "at"))
        last->place = value;
    manifest->has_pointers |= gt_text_equal(key, "pointers");
    manifest->is_relocatable |= gt_text_equal(key, "relocatable");
}

gt_manifests gt_manifests_read(gt_arena *arena, const char *bytes, size_t size)
{
    gt_manifests all = {0};
    const char *end;
    for (const char *at = bytes; size && (end = memchr(at, '\0', size)); at = end + 1) {
        char *key = gt_arena_strdup(arena, at), *value = key + strcspn(key, " ");
        if (*value)
            *value++ = '\0';
        if (gt_text_equal(key, "id"))
            GT_PUSH(arena, &all, (gt_manifest){value, .source = "", .object = ""});
        else if (all.count)
            read_field(arena, &all.items[all.count - 1], key, value);
        size -= (size_t)(end + 1 - at);
    }
    return all;
}
