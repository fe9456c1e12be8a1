#include "config/yaml.h"

#include "base/map.h"
#include "base/text.h"

#include <string.h>
#include <yaml.h>

typedef struct {
    gt_arena *arena;
    const char *file, *bytes;
    size_t length;
    yaml_parser_t parser;
    yaml_event_t event;
    gt_map anchors;
    size_t weight;
    gt_error *err;
} parse;

static gt_location place(const parse *p, yaml_mark_t mark)
{
    return (gt_location){p->file, (int)mark.line + 1, (int)mark.column + 1};
}

static gt_location place_of_offset(const parse *p, size_t offset)
{
    gt_location at = {p->file, 1, 1};
    for (size_t i = 0; i < offset && i < p->length; i++) {
        at.line += p->bytes[i] == '\n';
        at.column = p->bytes[i] == '\n' ? 1 : at.column + 1;
    }
    return at;
}

static bool line_holds_tab(const parse *p, int line)
{
    for (size_t i = 0; i < p->length && line > 0; i++) {
        line -= p->bytes[i] == '\n';
        if (line == 1 && p->bytes[i] == '\t')
            return true;
    }
    return false;
}

static bool syntax_error(parse *p)
{
    const char *problem = p->parser.problem ? p->parser.problem : "cannot be read";
    const char *context = p->parser.context ? p->parser.context : "";
    if (p->parser.error == YAML_READER_ERROR) {
        gt_error_set(p->err, place_of_offset(p, p->parser.problem_offset), "%s", problem);
        return GT_HINT(p->err, "save the file as UTF-8 text");
    }
    gt_location at = place(p, p->parser.problem_mark);
    if (p->parser.error == YAML_SCANNER_ERROR && line_holds_tab(p, at.line)) {
        gt_error_set(p->err, at, "YAML does not allow a tab here");
        return GT_HINT(p->err, "indent with spaces");
    }
    gt_error_set(p->err, at, "invalid YAML: %s", problem);
    if (strstr(context, "alias") || strstr(context, "tag") || strstr(context, "block scalar") ||
        strstr(context, "next token") || strstr(problem, "mapping values"))
        return GT_HINT(p->err, "put quotes around a value that starts with one of * ! & > | %% @ "
                               "or holds ': '");
    if (*context)
        gt_error_set_hint(p->err, "%s that starts at line %d", context,
                          place(p, p->parser.context_mark).line);
    return false;
}

static bool advance(parse *p)
{
    yaml_event_delete(&p->event);
    return yaml_parser_parse(&p->parser, &p->event) || syntax_error(p);
}

static bool add_weight(parse *p, size_t weight)
{
    p->weight += weight;
    return p->weight <= GT_YAML_MAX_NODES ||
           GT_FAIL(p->err, place(p, p->event.start_mark),
                   "with its aliases written out, the file exceeds the limit of %d values",
                   GT_YAML_MAX_NODES);
}

static bool within_depth(parse *p, size_t depth)
{
    return depth <= GT_YAML_MAX_DEPTH ||
           GT_FAIL(p->err, place(p, p->event.start_mark), "nesting exceeds the limit of %d levels",
                   GT_YAML_MAX_DEPTH);
}

static bool read_scalar(parse *p, gt_node *node)
{
    const char *text = (const char *)p->event.data.scalar.value;
    const char *tag = (const char *)p->event.data.scalar.tag;
    if (strlen(text) != p->event.data.scalar.length)
        return GT_FAIL(p->err, node->at, "a value cannot hold a NUL character");

    /* To YAML, an unquoted exclusion such as `- !old.c` is a tag on an empty value. */
    if (tag && tag[0] == '!' && *text) {
        gt_error_set(p->err, node->at, "unknown YAML tag '%s'", tag);
        return GT_HINT(p->err, "put quotes around a value that starts with '!'");
    }
    node->text = gt_arena_strdup(p->arena, tag && tag[0] == '!' ? tag : text);
    bool empty = p->event.data.scalar.plain_implicit &&
                 (!*node->text || strcmp(text, "~") == 0 || gt_text_equal_nocase(text, "null"));
    node->kind = empty ? GT_NODE_EMPTY : GT_NODE_TEXT;
    return add_weight(p, strlen(node->text) / 16);
}

static void add_entry(parse *p, gt_node *map, gt_arena *scratch, gt_map *seen,
                      const gt_node *const *entry)
{
    gt_map_put(scratch, seen, entry[0]->text, entry[0]);
    GT_PUSH(p->arena, &map->items, entry[0]);
    GT_PUSH(p->arena, &map->items, entry[1]);
}

static bool merge(parse *p, gt_node *map, gt_arena *scratch, gt_map *seen, const gt_node *from)
{
    if (from->kind == GT_NODE_LIST) {
        GT_EACH(const gt_node *, item, from->items) {
            if (!merge(p, map, scratch, seen, *item))
                return false;
        }
        return true;
    }
    if (from->kind != GT_NODE_MAP)
        return GT_FAIL(p->err, from->at, "'<<' takes a mapping or a list of mappings");
    GT_EACH_ENTRY(entry, from) {
        if (!gt_map_get(seen, entry[0]->text))
            add_entry(p, map, scratch, seen, entry);
    }
    return true;
}

static bool check_keys(parse *p, const gt_node *map, gt_arena *scratch, gt_map *seen)
{
    GT_EACH_ENTRY(entry, map) {
        if (!entry[0]->text)
            return GT_FAIL(p->err, entry[0]->at, "a key must be plain text");
        const gt_node *first = gt_map_get(seen, entry[0]->text);
        if (first && strcmp(first->text, "<<") != 0) {
            gt_error_set(p->err, entry[0]->at, "duplicate key '%s'", entry[0]->text);
            return GT_HINT(p->err, "it is first given at line %d", first->at.line);
        }
        gt_map_put(scratch, seen, entry[0]->text, entry[0]);
    }
    return true;
}

/* Merged entries take the place of their `<<`, and yield to the map's own. */
static bool finish_map(parse *p, gt_node *map)
{
    gt_arena *scratch = gt_arena_open();
    gt_map seen = {0};
    bool ok = check_keys(p, map, scratch, &seen);
    if (ok && gt_map_get(&seen, "<<")) {
        const gt_node written = *map;
        memset(&map->items, 0, sizeof map->items);
        GT_EACH_ENTRY(entry, &written) {
            if (strcmp(entry[0]->text, "<<") == 0)
                ok = ok && merge(p, map, scratch, &seen, entry[1]);
            else
                add_entry(p, map, scratch, &seen, entry);
        }
    }
    gt_arena_close(scratch);
    return ok;
}

static const gt_node *read_node(parse *p, size_t depth);

static bool read_items(parse *p, gt_node *node, size_t depth)
{
    while (advance(p)) {
        if (p->event.type == YAML_SEQUENCE_END_EVENT || p->event.type == YAML_MAPPING_END_EVENT)
            return node->kind == GT_NODE_LIST || finish_map(p, node);
        const gt_node *item = read_node(p, depth + 1);
        if (!item)
            return false;
        GT_PUSH(p->arena, &node->items, item);
        if (item->height >= node->height)
            node->height = item->height + 1;
    }
    return false;
}

static const gt_node *read_alias(parse *p, size_t depth)
{
    const char *name = (const char *)p->event.data.alias.anchor;
    const gt_node *node = gt_map_get(&p->anchors, name);
    if (node)
        return add_weight(p, node->weight) && within_depth(p, depth + node->height) ? node : NULL;
    gt_error_set(p->err, place(p, p->event.start_mark), "no anchor '&%s' ends before '*%s'", name,
                 name);
    gt_error_set_hint(p->err, "if this is a pattern, put quotes around it");
    return NULL;
}

/* Reads the node that starts with the current event. */
static const gt_node *read_node(parse *p, size_t depth)
{
    if (p->event.type == YAML_ALIAS_EVENT)
        return read_alias(p, depth);
    size_t weight_before = p->weight;
    if (!within_depth(p, depth) || !add_weight(p, 1))
        return NULL;

    gt_node *node = gt_arena_alloc(p->arena, sizeof *node);
    node->at = place(p, p->event.start_mark);
    node->kind = p->event.type == YAML_MAPPING_START_EVENT ? GT_NODE_MAP : GT_NODE_LIST;
    bool scalar = p->event.type == YAML_SCALAR_EVENT;
    const yaml_char_t *written = scalar                      ? p->event.data.scalar.anchor
                                 : node->kind == GT_NODE_MAP ? p->event.data.mapping_start.anchor
                                                             : p->event.data.sequence_start.anchor;
    const char *anchor = gt_arena_strdup(p->arena, (const char *)written);
    if (!(scalar ? read_scalar(p, node) : read_items(p, node, depth)))
        return NULL;
    node->weight = (uint32_t)(p->weight - weight_before);
    /* Only a finished node gets its anchor, so no node can contain itself. */
    if (anchor)
        gt_map_put(p->arena, &p->anchors, anchor, node);
    return node;
}

static const gt_node *read_stream(parse *p)
{
    gt_node *nothing = gt_arena_alloc(p->arena, sizeof *nothing);
    *nothing = (gt_node){.at = {p->file, 1, 1}, .text = ""};
    const gt_node *document = nothing;
    while (advance(p)) {
        if (p->event.type == YAML_STREAM_END_EVENT)
            return document;
        if (p->event.type != YAML_DOCUMENT_START_EVENT)
            continue;
        const gt_node *next = advance(p) ? read_node(p, 0) : NULL;
        if (!next)
            return NULL;
        if (next->kind != GT_NODE_EMPTY && document != nothing) {
            gt_error_set(p->err, next->at, "the file holds a second YAML document");
            gt_error_set_hint(p->err, "remove the '---' line above it");
            return NULL;
        }
        if (next->kind != GT_NODE_EMPTY)
            document = next;
    }
    return NULL;
}

const gt_node *gt_yaml_parse(gt_arena *arena, const char *file, const char *bytes, size_t length,
                             gt_error *err)
{
    parse p = {.arena = arena, .file = file, .bytes = bytes, .length = length, .err = err};
    yaml_parser_initialize(&p.parser);
    yaml_parser_set_input_string(&p.parser, (const unsigned char *)bytes, length);
    /* libyaml knows UTF-16 by its byte-order mark only. */
    if (length >= 2 && !bytes[0] != !bytes[1])
        yaml_parser_set_encoding(&p.parser,
                                 bytes[0] ? YAML_UTF16LE_ENCODING : YAML_UTF16BE_ENCODING);
    const gt_node *document = read_stream(&p);
    yaml_event_delete(&p.event);
    yaml_parser_delete(&p.parser);
    return document;
}
