#include "platform/windows_cmdline.h"

#include "base/path.h"
#include "base/text.h"
#include "base/utf8.h"

#include <string.h>

enum { LONGEST_LINE = 32766, LONGEST_CMD_LINE = 8191 };

/* No AutoRun commands, no !NAME!, and exactly one pair of quotes taken off the script. */
static const char *const cmd_switches[] = {"/d", "/v:off", "/s", "/c", NULL};
static const char cmd_operators[] = "\"^&|<>()%";

/* Backslashes are special only before a quote. `quote` stands for one inside the word. */
static void put_quoted(gt_buffer *out, const char *word, const char *quote)
{
    gt_buffer_putc(out, '"');
    while (*word) {
        size_t slashes = strspn(word, "\\");
        gt_buffer_add(out, word, slashes);
        if (!word[slashes] || word[slashes] == '"')
            gt_buffer_add(out, word, slashes);
        word += slashes;
        if (*word == '"')
            gt_buffer_puts(out, quote);
        else if (*word)
            gt_buffer_putc(out, *word);
        word += *word != '\0';
    }
    gt_buffer_putc(out, '"');
}

/* Programs of mingw-w64 and MSYS may expand an unquoted wildcard, and take ' for a quote. */
void gt_windows_quote(gt_buffer *out, const char *word)
{
    if (*word && !strpbrk(word, " \t\n\v\r\"'*?"))
        gt_buffer_puts(out, word);
    else
        put_quoted(out, word, "\\\"");
}

/* The quotes get a caret too, since carets do not work between quotes that cmd.exe sees. It expands
 * %NAME% before it reads carets: the one after each '%' makes a name that no variable has. */
static void put_for_cmd(gt_buffer *out, const char *word, const char *quote)
{
    if (*word && !strpbrk(word, " \t\n\v\f\r'*?,;=!") && !strpbrk(word, cmd_operators)) {
        gt_buffer_puts(out, word);
        return;
    }
    gt_buffer quoted = {0};
    put_quoted(&quoted, word, quote);
    for (const char *c = quoted.data; *c; c++) {
        if (strchr(cmd_operators, *c) || c[-1] == '%')
            gt_buffer_putc(out, '^');
        gt_buffer_putc(out, *c);
    }
    gt_buffer_close(&quoted);
}

void gt_windows_quote_cmd(gt_buffer *out, const char *word)
{
    put_for_cmd(out, word, "\\\"");
}

gt_strings gt_windows_shell_command(gt_arena *arena, const char *cmd, const char *script)
{
    gt_strings argv = {0};
    gt_strings_add(arena, &argv, cmd);
    gt_strings_add_array(arena, &argv, cmd_switches);
    gt_strings_add(arena, &argv, gt_text_trim(arena, script));
    return argv;
}

static bool is_shell_command(gt_strings argv, const char *cmd)
{
    bool matches = argv.count == GT_COUNT(cmd_switches) + 1 && gt_path_equal(argv.items[0], cmd);
    for (size_t i = 0; matches && cmd_switches[i]; i++)
        matches = strcmp(argv.items[i + 1], cmd_switches[i]) == 0;
    return matches;
}

static bool is_batch_file(const char *path)
{
    const char *extension = gt_path_extension(path);
    return gt_text_equal_nocase(extension, ".bat") || gt_text_equal_nocase(extension, ".cmd");
}

bool gt_windows_is_program_file(const char *path)
{
    const char *extension = gt_path_extension(path);
    return gt_text_equal_nocase(extension, ".exe") || gt_text_equal_nocase(extension, ".com") ||
           is_batch_file(path);
}

/* A program's name has no escapes, and cmd.exe takes a '/' in it for a switch. */
static void put_program(gt_arena *arena, gt_buffer *out, const char *path)
{
    gt_buffer_printf(out, "\"%s\"", gt_text_replace(arena, path, "/", "\\"));
}

/* cmd.exe reads the arguments again wherever the file uses them. A doubled quote keeps the rest of
 * the word between quotes for that reading, as \" would not. */
static const char *batch_script(gt_arena *arena, gt_strings argv, gt_error *err)
{
    if (strchr(argv.items[0], '%') != strrchr(argv.items[0], '%')) {
        gt_error_set(err, GT_NOWHERE, "cannot start '%s': cmd.exe would expand its '%%' signs",
                     argv.items[0]);
        return NULL;
    }
    gt_buffer script = {0};
    put_program(arena, &script, argv.items[0]);
    for (uint32_t i = 1; i < argv.count; i++) {
        gt_buffer_putc(&script, ' ');
        put_for_cmd(&script, argv.items[i], "\"\"");
    }
    return gt_buffer_finish(&script, arena);
}

static char *within(size_t limit, char *line, const char *program, gt_error *err)
{
    if (gt_utf8_count(line) <= limit)
        return line;
    gt_error_set(err, GT_NOWHERE,
                 "cannot start '%s': its command line is longer than the limit of %zu characters",
                 program, limit);
    return NULL;
}

static char *cmd_line(gt_arena *arena, const char *cmd, const char *script, gt_error *err)
{
    if (strpbrk(script, "\r\n")) {
        gt_error_set(err, GT_NOWHERE,
                     "cannot run '%.*s...': cmd.exe would drop all that follows its line break; "
                     "join commands with &&, or put them in a .bat file",
                     (int)strcspn(script, "\r\n"), script);
        return NULL;
    }
    gt_buffer line = {0};
    put_program(arena, &line, cmd);
    for (const char *const *option = cmd_switches; *option; option++)
        gt_buffer_printf(&line, " %s", *option);
    gt_buffer_printf(&line, " \"%s\"", script);
    return within(LONGEST_CMD_LINE, gt_buffer_finish(&line, arena), cmd, err);
}

char *gt_windows_command_line(gt_arena *arena, gt_strings argv, const char *cmd, gt_error *err)
{
    if (is_shell_command(argv, cmd))
        return cmd_line(arena, cmd, argv.items[argv.count - 1], err);
    if (is_batch_file(argv.items[0])) {
        const char *script = batch_script(arena, argv, err);
        return script ? cmd_line(arena, cmd, script, err) : NULL;
    }
    gt_buffer line = {0};
    put_program(arena, &line, argv.items[0]);
    for (uint32_t i = 1; i < argv.count; i++) {
        gt_buffer_putc(&line, ' ');
        gt_windows_quote(&line, argv.items[i]);
    }
    return within(LONGEST_LINE, gt_buffer_finish(&line, arena), argv.items[0], err);
}
