/* The command lines of cl, and of nvcc with cl as its host compiler. Private to build/.
 *
 * A target's flags serve gcc too. Those that start with '/' are cl's own. Those that start with '-'
 * are gcc's: each is put in cl's terms, or is the call's problem, since cl would only warn. */
#pragma once

#include "build/commands.h"
#include "config/config.h"

/* As gt_commands_compile, gt_commands_name_files and gt_commands_link. */
gt_tool_call gt_msvc_compile(gt_arena *arena, const gt_recipe *recipe, const char *source);
void gt_msvc_name_files(gt_arena *arena, gt_tool_call *call, const char *source,
                        const char *object);
gt_tool_call gt_msvc_link(gt_arena *arena, const gt_recipe *recipe, gt_strings objects,
                          const char *output);

/* What cl takes for a flag when it compiles `language`: "" if it needs nothing, and NULL if it has
 * no such thing. */
const char *gt_msvc_flag(gt_arena *arena, const char *flag, gt_language language);
/* The cause for a flag that has no counterpart. */
gt_cause gt_msvc_refuse(gt_arena *arena, gt_word flag);
/* A flag of cl's as the value of nvcc's -Xcompiler or -Xlinker. */
const char *gt_msvc_through_nvcc(gt_arena *arena, const char *flag);
