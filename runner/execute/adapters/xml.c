#include "adapters/xml.h"

#include "base/text.h"
#include "base/utf8.h"
#include "platform/fs.h"

#include <expat.h>
#include <stdlib.h>
#include <string.h>

#if XML_MAJOR_VERSION > 2 || XML_MINOR_VERSION >= 9
#define CURRENT_LINE XML_GetCurrentLineNumber64
#else
#define CURRENT_LINE XML_GetCurrentLineNumber
#endif

enum { MAX_DEPTH = 256, MAX_TEXT = 32 * 1024, CHUNK = 1 << 20 };

typedef struct {
    gt_arena *arena;
    XML_Parser parser;
    gt_xml *root, *open, *previous; /* `previous` is the last child of `open` */
    gt_buffer texts[MAX_DEPTH];     /* of the open elements */
    int depth;
    bool is_too_deep;
} reader;

static void on_start(void *context, const char *name, const char **attributes)
{
    reader *r = context;
    if (r->depth == MAX_DEPTH) {
        r->is_too_deep = true;
        XML_StopParser(r->parser, XML_FALSE);
        return;
    }
    gt_xml *element = gt_arena_alloc(r->arena, sizeof *element);
    *element = (gt_xml){gt_arena_strdup(r->arena, name), "", .parent = r->open};
    for (; *attributes; attributes++)
        gt_strings_add(r->arena, &element->attributes, gt_arena_strdup(r->arena, *attributes));
    *(r->previous ? &r->previous->next : r->open ? &r->open->first_child : &r->root) = element;
    r->open = element;
    r->previous = NULL;
    gt_buffer_clear(&r->texts[r->depth++]);
}

static void on_text(void *context, const char *text, int length)
{
    reader *r = context;
    gt_buffer *kept = r->depth ? &r->texts[r->depth - 1] : NULL;
    size_t room = kept ? MAX_TEXT - kept->length : 0;
    if (room)
        gt_buffer_add(kept, text, (size_t)length < room ? (size_t)length : room);
}

static void on_end(void *context, const char *name)
{
    (void)name;
    reader *r = context;
    if (r->is_too_deep)
        return;
    r->open->text = gt_text_trim(r->arena, gt_buffer_text(&r->texts[--r->depth]));
    r->open->is_closed = true;
    r->previous = r->open;
    r->open = r->open->parent;
}

static gt_xml_file parse(gt_arena *arena, const char *bytes, size_t size, const char *encoding)
{
    reader r = {arena, XML_ParserCreate(encoding), .root = NULL};
    XML_SetUserData(r.parser, &r);
    XML_SetElementHandler(r.parser, on_start, on_end);
    XML_SetCharacterDataHandler(r.parser, on_text);
    bool ok = true;
    for (size_t at = 0; ok && at < size; at += CHUNK)
        ok = XML_Parse(r.parser, bytes + at, (int)(size - at < CHUNK ? size - at : CHUNK),
                       XML_FALSE) == XML_STATUS_OK;
    ok = ok && XML_Parse(r.parser, "", 0, XML_TRUE) == XML_STATUS_OK;
    gt_xml_file file = {r.root, .exists = true};
    if (!ok)
        file.problem = gt_format(arena, "line %lu: %s", (unsigned long)CURRENT_LINE(r.parser),
                                 r.is_too_deep ? "elements nest too deeply"
                                               : XML_ErrorString(XML_GetErrorCode(r.parser)));
    XML_ParserFree(r.parser);
    for (size_t i = 0; i < MAX_DEPTH; i++)
        gt_buffer_close(&r.texts[i]);
    return file;
}

/* Turns references to control characters, such as "&#27;", into spaces. */
static void blank_forbidden_references(char *text)
{
    for (char *at = text; (at = strstr(at, "&#")); at++) {
        bool is_hex = at[2] == 'x';
        char *end;
        long code = strtol(at + 2 + is_hex, &end, is_hex ? 16 : 10);
        if (*end == ';' && code < ' ' && code != '\t' && code != '\n' && code != '\r')
            memset(at, ' ', (size_t)(end + 1 - at));
    }
}

gt_xml_file gt_xml_read(gt_arena *arena, const char *path)
{
    gt_mapping bytes;
    if (!gt_fs_map(path, &bytes))
        return (gt_xml_file){0};
    gt_xml_file file = parse(arena, bytes.bytes, bytes.size, NULL);
    /* Many writers copy a test's output into the file as it is, colours and all. */
    if (file.problem && bytes.size) {
        gt_buffer clean = {0};
        gt_utf8_clean(&clean, bytes.bytes, bytes.size);
        gt_buffer_putc(&clean, '\n');
        blank_forbidden_references(clean.data);
        size_t blank = strspn(clean.data, " \t\n");
        gt_xml_file again = parse(arena, clean.data + blank, clean.length - blank, "UTF-8");
        gt_buffer_close(&clean);
        file = again.root ? again : file;
    }
    gt_fs_unmap(bytes);
    return file;
}

const char *gt_xml_attribute(const gt_xml *element, const char *name)
{
    for (uint32_t i = 0; i + 1 < element->attributes.count; i += 2) {
        if (strcmp(element->attributes.items[i], name) == 0)
            return element->attributes.items[i + 1];
    }
    return "";
}

const gt_xml *gt_xml_child(const gt_xml *element, const char *name)
{
    const gt_xml *child = element->first_child;
    while (child && !gt_xml_is(child, name))
        child = child->next;
    return child;
}

const gt_xml *gt_xml_following(const gt_xml *element, const gt_xml *top)
{
    if (element->first_child)
        return element->first_child;
    while (element != top && !element->next)
        element = element->parent;
    return element == top ? NULL : element->next;
}

bool gt_xml_is(const gt_xml *element, const char *name)
{
    return strcmp(element->name, name) == 0;
}
