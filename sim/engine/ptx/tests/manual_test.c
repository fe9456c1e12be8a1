/* The manual's table of instructions is made from the engine's. */
#include "base/buffer.h"
#include "base/text.h"
#include "instructions/table.h"
#include "testing/unit.h"

#include <stdlib.h>

#define PAGE GT_SOURCE_DIR "/docs/reference/ptx-instructions.md"
#define HEADING "| Instruction | Modifiers |\n|---|---|\n"

static void put_modifiers(gt_buffer *out, const char *modifiers)
{
    gt_buffer_puts(out, *modifiers ? "`" : "none");
    for (const char *at = modifiers; *at; at++) {
        if (*at == '|')
            gt_buffer_putc(out, '/');
        else if (*at != '#')
            gt_buffer_putc(out, *at);
    }
    gt_buffer_puts(out, *modifiers ? "`" : "");
}

static int by_name(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

#define X(family) gt_ptx_##family##_forms,
static const gt_ptx_form *const families[] = {GT_PTX_FAMILIES(X)};
#undef X

#define EACH_FORM(form)                                                                            \
    for (size_t family = 0; family < GT_COUNT(families); family++)                                 \
        for (const gt_ptx_form *form = families[family]; form->name; form++)

static const char *table(void)
{
    gt_strings names = {0};
    gt_buffer out = {0};
    EACH_FORM(form)
    {
        if (strcmp(form->name, "gt") != 0)
            gt_strings_add_new(gt_test_arena, &names, form->name);
    }
    qsort((void *)names.items, names.count, sizeof *names.items, by_name);
    GT_EACH(const char *, name, names) {
        const char *separator = "";
        gt_buffer_printf(&out, "| `%s` | ", *name);
        EACH_FORM(form)
        {
            if (strcmp(form->name, *name) != 0)
                continue;
            gt_buffer_puts(&out, separator);
            put_modifiers(&out, form->modifiers);
            separator = "<br>";
        }
        gt_buffer_puts(&out, " |\n");
    }
    return gt_buffer_finish(&out, gt_test_arena);
}

GT_TEST(the_manual_lists_every_instruction)
{
    const char *page = gt_test_read(PAGE), *rows = strstr(page, HEADING);
    ck_assert_ptr_nonnull(rows);
    rows += strlen(HEADING);
    if (strcmp(rows, table()) == 0)
        return;
    ck_assert_msg(getenv("GPUTEST_UPDATE_GOLDEN"),
                  PAGE " is out of date; set GPUTEST_UPDATE_GOLDEN=1 to rewrite it");
    gt_test_write(PAGE, gt_format(gt_test_arena, "%.*s%s", (int)(rows - page), page, table()));
}
