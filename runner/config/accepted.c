#include "config/accepted.h"

#include "base/path.h"
#include "base/text.h"
#include "base/units.h"
#include "config/reader.h"
#include "platform/fs.h"
#include "protocol/sim_checks.h"

typedef struct {
    const char *cause;
    gt_word file, kernel, code, other_file, other_code, context, other_context, reason;
    gt_ways ways;
    gt_words cases;
    int line, is_warning, is_cuda, is_source;
} written_entry;

static bool read_cause(gt_reader *reader, const gt_node *node, void *field)
{
    static const char *const ids[] = {GT_CHECK_IDS, NULL};
    int index;
    if (!gt_read_choice(reader, node, ids, &index))
        return false;
    *(const char **)field = ids[index];
    return true;
}

static bool read_line(gt_reader *reader, const gt_node *node, void *field)
{
    int64_t line;
    if (!node->text || !gt_parse_integer(node->text, &line) || line < 1 || line > INT32_MAX)
        return gt_read_refuse(reader, node, "the number of a line");
    *(int *)field = (int)line;
    return true;
}

static bool read_severity(gt_reader *reader, const gt_node *node, void *field)
{
    return gt_read_choice(reader, node, (const char *const[]){"error", "warning", NULL}, field);
}

static bool read_device(gt_reader *reader, const gt_node *node, void *field)
{
    return gt_read_choice(reader, node, (const char *const[]){"sim", "cuda", NULL}, field);
}

static bool read_engine(gt_reader *reader, const gt_node *node, void *field)
{
    return gt_read_choice(reader, node, (const char *const[]){"ptx", "source", NULL}, field);
}

static bool read_way(gt_reader *reader, const gt_node *node, void *field)
{
    int way;
    if (!gt_read_choice(reader, node, gt_way_names, &way))
        return false;
    *(gt_ways *)field |= 1U << way;
    return true;
}

static bool read_ways(gt_reader *reader, const gt_node *node, void *field)
{
    return gt_read_items(reader, node, read_way, field);
}

static gt_acceptance acceptance_of(gt_arena *arena, const written_entry *written)
{
    const char *file = gt_path_join(arena, ".", written->file.text);
    gt_site *site = gt_arena_alloc(arena, sizeof *site);
    *site = (gt_site){written->kernel.text,
                      written->code.text,
                      written->other_file.text ? gt_path_join(arena, ".", written->other_file.text)
                      : written->other_code.text ? file
                                                 : NULL,
                      .other_code = written->other_code.text,
                      .context = written->context.text,
                      .other_context = written->other_context.text,
                      .ways = written->ways};
    gt_acceptance acceptance = {
        {{written->cause, .file = file, .line = written->line}, !written->is_warning, site},
        written->is_cuda ? "cuda" : "sim",
        .engine = written->is_cuda     ? GT_ENGINE_UNKNOWN
                  : written->is_source ? GT_ENGINE_SOURCE
                                       : GT_ENGINE_PTX};
    GT_EACH(const gt_word, name, written->cases)
        gt_strings_add(arena, &acceptance.cases, name->text);
    return acceptance;
}

static bool read_entry(gt_reader *reader, const gt_node *node, void *field)
{
#define AT(member) offsetof(written_entry, member)
    static const gt_key keys[] = {
        {"cause", read_cause, AT(cause)},
        {"severity", read_severity, AT(is_warning)},
        {"file", gt_read_word, AT(file)},
        {"line", read_line, AT(line)},
        {"kernel", gt_read_word, AT(kernel)},
        {"code", gt_read_word, AT(code)},
        {"other_file", gt_read_word, AT(other_file)},
        {"other_code", gt_read_word, AT(other_code)},
        {"context", gt_read_word, AT(context)},
        {"other_context", gt_read_word, AT(other_context)},
        {"how", read_ways, AT(ways)},
        {"device", read_device, AT(is_cuda)},
        {"engine", read_engine, AT(is_source)},
        {"cases", gt_read_words, AT(cases)},
        {"reason", gt_read_word, AT(reason)},
        {0},
    };
#undef AT
    written_entry written = {0};
    if (!gt_read_keys(reader, node, keys, &written))
        return false;
    if (!written.cause || !written.file.text || !written.code.text) {
        gt_error_set(reader->err, node->at, "this entry has no '%s'",
                     !written.cause       ? "cause"
                     : !written.file.text ? "file"
                                          : "code");
        return GT_HINT(reader->err, "remove it, and let 'gputest accept' write it again");
    }
    gt_accepted_entry *entry = gt_arena_alloc(reader->arena, sizeof *entry);
    *entry =
        (gt_accepted_entry){acceptance_of(reader->arena, &written), node->at, written.reason.text};
    GT_PUSH(reader->arena, (gt_accepted_entries *)field, entry);
    return true;
}

static bool read_entries(gt_reader *reader, const gt_node *node, void *field)
{
    return gt_read_items(reader, node, read_entry, field);
}

static bool read_format(gt_reader *reader, const gt_node *node, void *field)
{
    (void)field;
    int64_t format;
    if (!node->text || !gt_parse_integer(node->text, &format) || format < 1)
        return gt_read_refuse(reader, node, "a whole number");
    return format <= GT_ACCEPTED_FORMAT ||
           GT_FAIL(reader->err, node->at, "it is in format %s, and this gputest reads format %d",
                   node->text, GT_ACCEPTED_FORMAT);
}

bool gt_accepted_read(gt_buffer *bytes, gt_error *err)
{
    return gt_fs_stat_link(GT_ACCEPTED_FILE).kind == GT_FS_MISSING ||
           gt_fs_read(GT_ACCEPTED_FILE, GT_YAML_MAX_BYTES, bytes, err);
}

bool gt_accepted_parse(gt_arena *arena, const gt_buffer *bytes, gt_accepted_entries *entries,
                       gt_error *err)
{
    static const gt_key keys[] = {{"format", read_format, 0}, {"findings", read_entries, 0}, {0}};
    gt_arena *scratch = gt_arena_open();
    gt_reader reader = {arena, err, .key = GT_ACCEPTED_FILE};
    const gt_node *document =
        gt_yaml_parse(scratch, GT_ACCEPTED_FILE, gt_buffer_text(bytes), bytes->length, err);
    bool ok = document && gt_read_keys(&reader, document, keys, entries);
    gt_arena_close(scratch);
    return ok;
}
