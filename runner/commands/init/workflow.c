#include "init/workflow.h"

#include "base/path.h"
#include "base/text.h"

static const char workflow[] =
    "name: %s\n"
    "on:\n"
    "  pull_request:\n"
    "  push:\n"
    "    branches: [main, master]\n"
    "\n"
    "permissions:\n"
    "  contents: read\n"
    "\n"
    "jobs:\n"
    "  gputest:\n"
    "    # There is no GPU here, so the kernels run on sim. On a runner that has one, add\n"
    "    # \"args: --require cuda\" under \"with\", so that the job fails if they did not run on "
    "it.\n"
    "    runs-on: ubuntu-latest\n"
    "    timeout-minutes: 30\n"
    "    steps:\n"
    "      - uses: actions/checkout@v6\n"
    "        with:\n"
    "          submodules: recursive\n"
    "          persist-credentials: false\n"
    "      # Install here whatever your build needs beyond a compiler, CMake and Check.\n"
    "      - uses: " GT_ACTION "\n"
    "        with:\n"
    "          working-directory: %s\n";

/* Quoted for YAML, and with nothing that GitHub would evaluate. */
static const char *quoted(gt_arena *arena, const char *text)
{
    gt_buffer out = {0};
    gt_buffer_putc(&out, '"');
    for (const char *at = gt_text_replace(arena, text, "${{", "${{ '${{' }}"); *at; at++) {
        if ((unsigned char)*at < ' ' || *at == 0x7f)
            gt_buffer_printf(&out, "\\x%02x", *at);
        else
            gt_buffer_printf(&out, "%s%c", *at == '"' || *at == '\\' ? "\\" : "", *at);
    }
    gt_buffer_putc(&out, '"');
    return gt_buffer_finish(&out, arena);
}

gt_workflow gt_workflow_draft(gt_arena *arena, const char *dir)
{
    const char *name = "gputest";
    if (*dir)
        name = gt_format(arena, "gputest-%s",
                         gt_path_safe_name(arena, gt_text_replace(arena, dir, "/", "-")));
    return (gt_workflow){gt_format(arena, "%s.yml", name),
                         gt_format(arena, workflow, name, *dir ? quoted(arena, dir) : "."),
                         gt_text_starts_with(GT_ACTION, "OWNER/")};
}
