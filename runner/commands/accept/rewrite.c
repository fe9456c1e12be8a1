#include "accept/rewrite.h"

#include "base/text.h"

#include <string.h>
#include <yaml.h>

static const char header[] =
    "# Known findings of the kernel checks, which do not fail 'gputest run'. New ones still do.\n"
    "# 'gputest accept' adds entries, and removes those that are gone. You can delete one, or\n"
    "# give it a 'reason'. An entry follows its code through edits: 'line' is only where it was,\n"
    "# and 'context' tells it from other code that reads the same.\n"
    "format: 1\n"
    "findings:\n";
_Static_assert(GT_ACCEPTED_FORMAT == 1, "the header names the format");

static int add_bytes(void *buffer, unsigned char *bytes, size_t length)
{
    gt_buffer_add(buffer, bytes, length);
    return 1;
}

/* Quotes keep a kernel that is named `null` from being read as nothing. */
static int add_text(yaml_document_t *document, const char *text)
{
    bool is_null = !*text || gt_text_equal_nocase(text, "null") || strcmp(text, "~") == 0;
    return yaml_document_add_scalar(document, NULL, (yaml_char_t *)text, -1,
                                    is_null ? YAML_SINGLE_QUOTED_SCALAR_STYLE
                                            : YAML_ANY_SCALAR_STYLE);
}

static void add_pair(yaml_document_t *document, int mapping, const char *key, const char *text)
{
    if (text)
        yaml_document_append_mapping_pair(document, mapping, add_text(document, key),
                                          add_text(document, text));
}

static void add_list(yaml_document_t *document, int mapping, const char *key, gt_strings texts)
{
    if (!texts.count)
        return;
    int list = yaml_document_add_sequence(document, NULL, YAML_FLOW_SEQUENCE_STYLE);
    GT_EACH(const char *, text, texts)
        yaml_document_append_sequence_item(document, list, add_text(document, *text));
    yaml_document_append_mapping_pair(document, mapping, add_text(document, key), list);
}

static int add_entry(gt_arena *arena, yaml_document_t *document, const gt_accepted_entry *entry)
{
    const gt_acceptance *accepted = &entry->acceptance;
    const gt_cause *cause = &accepted->finding.cause;
    const gt_site *site = accepted->finding.site;
    bool is_beside = site->other_code && gt_text_equal(site->other_file, cause->file);
    int map = yaml_document_add_mapping(document, NULL, YAML_BLOCK_MAPPING_STYLE);
    add_pair(document, map, "cause", cause->id);
    add_pair(document, map, "severity", accepted->finding.is_error ? NULL : "warning");
    add_pair(document, map, "file", cause->file);
    add_pair(document, map, "line", cause->line > 0 ? gt_format(arena, "%d", cause->line) : NULL);
    add_pair(document, map, "kernel", site->kernel);
    add_pair(document, map, "code", site->code);
    add_pair(document, map, "other_file", is_beside ? NULL : site->other_file);
    add_pair(document, map, "other_code", site->other_code);
    add_list(document, map, "how", gt_ways_names(arena, site->ways));
    add_pair(document, map, "device", strcmp(accepted->device, "sim") ? accepted->device : NULL);
    add_pair(document, map, "engine", accepted->engine == GT_ENGINE_SOURCE ? "source" : NULL);
    add_list(document, map, "cases", accepted->cases);
    add_pair(document, map, "context", site->context);
    add_pair(document, map, "other_context", site->other_context);
    add_pair(document, map, "reason", entry->reason);
    return map;
}

/* As an item of a list at the left margin. */
static const char *entry_text(gt_arena *arena, const gt_accepted_entry *entry)
{
    yaml_document_t document;
    yaml_document_initialize(&document, NULL, NULL, NULL, 1, 1);
    int list = yaml_document_add_sequence(&document, NULL, YAML_BLOCK_SEQUENCE_STYLE);
    yaml_document_append_sequence_item(&document, list, add_entry(arena, &document, entry));
    gt_buffer text = {0};
    yaml_emitter_t emitter;
    yaml_emitter_initialize(&emitter);
    yaml_emitter_set_output(&emitter, add_bytes, &text);
    yaml_emitter_set_unicode(&emitter, 1);
    yaml_emitter_set_width(&emitter, -1);
    yaml_emitter_dump(&emitter, &document); /* which frees it */
    yaml_emitter_delete(&emitter);
    return gt_buffer_finish(&text, arena);
}

/* Each with its line break. */
static gt_strings lines_of(gt_arena *arena, const char *text)
{
    gt_strings lines = {0};
    for (size_t length; *text; text += length) {
        length = strcspn(text, "\n");
        length += text[length] == '\n';
        gt_strings_add(arena, &lines, gt_arena_strndup(arena, text, length));
    }
    return lines;
}

static void append_entries(gt_arena *arena, gt_buffer *out, gt_accepted_entries entries, int indent)
{
    const char *line_break = strstr(gt_buffer_text(out), "\r\n") ? "\r\n" : "\n";
    if (out->length && out->data[out->length - 1] != '\n')
        gt_buffer_puts(out, line_break);
    GT_EACH(gt_accepted_entry *const, entry, entries) {
        gt_strings lines = lines_of(arena, entry_text(arena, *entry));
        GT_EACH(const char *, line, lines)
            gt_buffer_printf(out, "%*s%.*s%s", indent, "", (int)strcspn(*line, "\n"), *line,
                             line_break);
    }
}

static bool is_comment(const char *line)
{
    return line[strspn(line, " ")] == '#';
}

/* The index of the first line of an entry, which has the comments right above it. */
static uint32_t start_of(gt_strings lines, const gt_accepted_entry *entry)
{
    uint32_t start = (uint32_t)entry->at.line - 1;
    start = start < lines.count ? start : lines.count;
    while (start > 0 && is_comment(lines.items[start - 1]))
        start--;
    return start;
}

static const char *edit(gt_arena *arena, const char *text, gt_accepted_entries old,
                        gt_accepted_entries added)
{
    gt_strings lines = lines_of(arena, text);
    gt_buffer out = {0};
    uint32_t next = 0;
    bool is_cut = false;
    for (uint32_t i = 0; i < lines.count; i++) {
        for (; next < old.count && start_of(lines, old.items[next]) <= i; next++)
            is_cut = old.items[next]->acceptance.is_gone;
        if (!is_cut)
            gt_buffer_puts(&out, lines.items[i]);
    }
    append_entries(arena, &out, added, old.count ? old.items[0]->at.column - 3 : 2);
    return gt_buffer_finish(&out, arena);
}

static bool holds(gt_arena *arena, const char *text, gt_accepted_entries wanted)
{
    gt_accepted_entries read = {0};
    gt_error ignored = {0};
    bool ok = gt_accepted_parse(arena, &(gt_buffer){(char *)text, .length = strlen(text)}, &read,
                                &ignored) &&
              read.count == wanted.count;
    gt_error_clear(&ignored);
    for (uint32_t i = 0; ok && i < read.count; i++)
        ok = strcmp(entry_text(arena, read.items[i]), entry_text(arena, wanted.items[i])) == 0;
    return ok;
}

const char *gt_accepted_rewrite(gt_arena *arena, const char *text, gt_accepted_entries old,
                                gt_accepted_entries added)
{
    gt_accepted_entries wanted = {0};
    GT_EACH(gt_accepted_entry *, entry, old) {
        if (!(*entry)->acceptance.is_gone)
            GT_PUSH(arena, &wanted, *entry);
    }
    GT_EACH(gt_accepted_entry *, entry, added)
        GT_PUSH(arena, &wanted, *entry);
    const char *edited = edit(arena, text, old, added);
    if (holds(arena, edited, wanted))
        return edited;
    gt_buffer out = {0};
    gt_buffer_puts(&out, header);
    append_entries(arena, &out, wanted, 2);
    return gt_buffer_finish(&out, arena);
}
