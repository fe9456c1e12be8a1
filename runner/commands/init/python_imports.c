#include "init/python_imports.h"

#include "base/buffer.h"
#include "base/text.h"

#include <string.h>

static const char *skip_string(const char *at)
{
    size_t quotes = at[1] == *at && at[2] == *at ? 3 : 1;
    const char *end = at + quotes;
    while (*end && strncmp(end, at, quotes) != 0 && (quotes == 3 || *end != '\n'))
        end += *end == '\\' && end[1] ? 2 : 1;
    return *end && *end != '\n' ? end + quotes : end;
}

/* Copies one logical line, without its strings, comments and brackets. Returns the next. */
static const char *read_line(const char *at, gt_buffer *line)
{
    for (int depth = 0; *at && (*at != '\n' || depth > 0);) {
        if (*at == '#') {
            at += strcspn(at, "\n");
        } else if (*at == '"' || *at == '\'') {
            at = skip_string(at);
        } else if (*at == '\\') {
            at += 1 + strspn(at + 1, "\r\n");
            gt_buffer_putc(line, ' ');
        } else {
            depth += (strchr("([{", *at) != NULL) - (strchr(")]}", *at) != NULL);
            gt_buffer_add(line, strchr("()\t\r\n", *at) ? " " : at, 1);
            at++;
        }
    }
    return *at ? at + 1 : at;
}

static const char *skip_spaces(const char *at)
{
    return at + strspn(at, " ");
}

static void read_statement(gt_arena *arena, const char *at, gt_strings *names)
{
    const char *package = "";
    if (gt_text_starts_with(at, "from ")) {
        at = skip_spaces(at + strlen("from "));
        package = gt_format(arena, "%.*s.", (int)strcspn(at, " ;"), at);
        at = skip_spaces(at + strcspn(at, " ;"));
    }
    if (*package == '.' || !gt_text_starts_with(at, "import "))
        return;
    for (at += strlen("import"); *at && *at != ';'; at += strcspn(at, ",;")) {
        at = skip_spaces(at + 1);
        int length = (int)strcspn(at, " ,;");
        if (length)
            gt_strings_add(arena, names, gt_format(arena, "%.200s%.*s", package, length, at));
    }
}

gt_python_imports gt_python_imports_read(gt_arena *arena, const char *text)
{
    gt_python_imports imports = {0};
    gt_buffer line = {0};
    text += gt_text_starts_with(text, "\xef\xbb\xbf") ? 3 : 0;
    while (*text) {
        gt_buffer_clear(&line);
        text = read_line(text, &line);
        gt_strings names = {0};
        const char *start = gt_buffer_text(&line);
        for (const char *at = start; *at; at += strcspn(at, ";"))
            read_statement(arena, at += strspn(at, "; "), &names);
        gt_strings_add_all(arena, &imports.all, names);
        if (*start != ' ')
            gt_strings_add_all(arena, &imports.required, names);
    }
    gt_buffer_close(&line);
    return imports;
}

bool gt_python_imports_have(gt_strings names, const char *module)
{
    GT_EACH(const char *const, name, names) {
        if (gt_text_starts_with(*name, module) && strchr(".", (*name)[strlen(module)]))
            return true;
    }
    return false;
}
