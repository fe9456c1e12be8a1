/* Check programs. Those that gputest builds report through the shim in kernels/check; any other
 * is read from its XML log. */
#include "adapters/adapter.h"
#include "platform/system.h"
#include "process/environment.h"
#include "protocol/check_shim.h"

static void prepare_any(gt_arena *arena, const gt_unit *unit, gt_strings *env)
{
    /* Left over in the caller's shell, these would quietly make the run partial. */
    GT_STRINGS_ADD(arena, env, "CK_RUN_SUITE", "CK_RUN_CASE", "CK_INCLUDE_TAGS", "CK_EXCLUDE_TAGS");
    if (unit->kind != GT_SIM)
        return;
    gt_env_set(arena, env, "GPUTEST_SIM_FORK", "inherit");
    /* Limits that suit a GPU would end a test before the simulator's budget could name the cause.
     */
    if (!gt_system_getenv("CK_TIMEOUT_MULTIPLIER"))
        gt_env_set(arena, env, "CK_TIMEOUT_MULTIPLIER", "15");
}

static void prepare_built(const gt_invocation *invocation, gt_strings *env)
{
    prepare_any(invocation->arena, invocation->unit, env);
    if (invocation->unit->kind == GT_CUDA)
        gt_env_set(invocation->arena, env, GT_CHECK_SHARE_VARIABLE, "1");
    else
        gt_env_unset(invocation->arena, env, GT_CHECK_SHARE_VARIABLE);
}

static void prepare_foreign(const gt_invocation *invocation, gt_strings *env)
{
    prepare_any(invocation->arena, invocation->unit, env);
    gt_env_set(invocation->arena, env, "CK_XML_LOG_FILE_NAME", invocation->results);
}

static void read_foreign(gt_invocation *invocation, gt_transcript *transcript)
{
    gt_check_xml_read(invocation->arena, invocation->results, transcript);
}

const gt_adapter gt_built_check_adapter = {
    .name = "check", .selects = true, .confirms = true, .prepare = prepare_built};

const gt_adapter gt_foreign_check_adapter = {
    .name = "check", .prepare = prepare_foreign, .read = read_foreign};
