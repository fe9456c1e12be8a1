#include "text/workflow.h"

#include "base/text.h"
#include "base/utf8.h"
#include "platform/system.h"

#include <string.h>

/* In bytes as written. The runner cuts a message at 4096 characters. */
enum { LONGEST_MESSAGE = 4000, LONGEST_TITLE = 250, LONGEST_FILE = 4000 };

bool gt_workflow_is_running(void)
{
    return gt_text_equal(gt_system_getenv("GITHUB_ACTIONS"), "true");
}

/* The runner finds "##[" anywhere, and "::" after any Unicode space. It ignores invisible
 * characters, so inserting one would not break the command up. */
void gt_workflow_defuse(gt_buffer *out, const char *text)
{
    bool may_start_line = true;
    for (const char *at = text; *at; at++) {
        bool is_command = (may_start_line && at[0] == ':' && at[1] == ':') ||
                          (at > text && at[-1] == '#' && at[0] == '#' && at[1] == '[');
        gt_buffer_putc(out, *at);
        if (is_command)
            gt_buffer_putc(out, ' ');
        unsigned char byte = (unsigned char)*at;
        may_start_line = byte == '\n' || (may_start_line && (byte <= ' ' || byte >= 0x80));
    }
}

static void write_escaped(FILE *out, const char *text, const char *special, size_t longest)
{
    gt_buffer clean = {0}, plain = {0};
    gt_utf8_clean(&clean, text, strlen(text));
    gt_workflow_defuse(&plain, gt_buffer_text(&clean));
    size_t written = 0;
    for (const char *at = gt_buffer_text(&plain); *at; at++) {
        bool starts_character = (*at & 0xC0) != 0x80;
        if (written >= longest && starts_character) {
            fputs("...", out);
            break;
        }
        written += (size_t)fprintf(out, strchr(special, *at) ? "%%%02X" : "%c", (unsigned char)*at);
    }
    gt_buffer_close(&clean);
    gt_buffer_close(&plain);
}

void gt_workflow_annotate(FILE *out, const gt_annotation *annotation)
{
    static const char in_message[] = "%\n", in_property[] = "%\n:,";
    fprintf(out, "::%s ", annotation->level);
    if (annotation->file) {
        fputs("file=", out);
        write_escaped(out, annotation->file, in_property, LONGEST_FILE);
        if (annotation->line > 0)
            fprintf(out, ",line=%d", annotation->line);
        if (annotation->line > 0 && annotation->column > 0)
            fprintf(out, ",col=%d", annotation->column);
        fputc(',', out);
    }
    fputs("title=", out);
    write_escaped(out, annotation->title, in_property, LONGEST_TITLE);
    fputs("::", out);
    write_escaped(out, annotation->message, in_message, LONGEST_MESSAGE);
    fputc('\n', out);
}
