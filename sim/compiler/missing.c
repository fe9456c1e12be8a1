#include "missing.h"

#include "base/map.h"
#include "base/path.h"
#include "base/text.h"
#include "platform/fs.h"
#include "platform/spawn.h"
#include "platform/system.h"
#include "source/tokens.h"

/* Only families that are known to be lacking, so that a misspelling stays an error. */
static const struct {
    const char *feature, *patterns;
} families[] = {
    {"this part of the driver API", "CUcheckpoint* CUprocessState CU_PROCESS_STATE_*"},
    {"graphics interoperation", "cudaEgl* CUegl* CU_EGL_*"},
    {"texture references", "texture surface cudaBindTexture* cudaUnbindTexture cudaBindSurface*"},
    {"this part of the graph API", "cudaGraphKernelNodeUpdatesApply cudaGraphKernelNodeSet*"},
    {"thread block clusters",
     "this_cluster cluster_group __cluster* __isClusterShared __threadfence_cluster"},
    {"this intrinsic",
     "__barrier_sync* __cvta_* __isConstant __isGridConstant __isCtaShared __nv_atomic_* __pm0 "
     "__pm1 __pm2 __pm3 __prof_trigger"},
    {"this part of the runtime API",
     "cudaLaunchCooperativeKernelMultiDevice this_multi_grid multi_grid_group"},
    {"this part of CUPTI", "cupti* CUpti* CUPTI_* NVPW_* NVPA_*"},
    {"this part of NPP", "Nppi* NPP_CONTOUR_* NPP_HOG_*"},
    {"this part of NVML", "nvml*_t nvml*_v* nvml*Vgpu* nvmlUnit* nvmlGpm* NVML_FI_* NVML_GPU_*"},
    {"this part of cuDNN", "cudnn*_t CUDNN_ATTR_* CUDNN_BACKEND_* CUDNN_TYPE_*"},
    {"NCCL in kernels", "ncclDev* ncclTeam* ncclCoop* ncclLsa*"},
    {"this part of cuBLAS",
     "CUBLASLT_MATMUL_TILE_* CUBLASLT_CLUSTER_SHAPE_* CUBLASLT_NUMERICAL_IMPL_*"},
    {"this part of CUB",
     "DeviceMerge* DevicePartition DeviceHistogram DeviceRunLengthEncode DeviceSegmented* "
     "DeviceAdjacentDifference DeviceFor DeviceTransform DeviceCopy DeviceMemcpy BlockRadixRank "
     "BlockRunLengthDecode WarpMergeSort ThreadLoad ThreadStore ThreadReduce ReduceByKey "
     "*ScanByKey *SumByKey UniqueByKey FlaggedIf Caching* *InputIterator"},
};

static const char *feature_of(gt_arena *arena, const char *name, gt_strings *patterns)
{
    for (size_t i = 0; i < GT_COUNT(families); i++) {
        if (!patterns[i].count)
            patterns[i] = gt_strings_split(arena, families[i].patterns, " ");
        GT_EACH(const char *, pattern, patterns[i]) {
            if (gt_text_matches(*pattern, name))
                return families[i].feature;
        }
    }
    return NULL;
}

/* The preprocessed text, or else the compiler's messages in plain ASCII. NULL on failure. */
static const char *output_of(gt_driver *driver, gt_strings command, bool preprocesses)
{
    const char *path = gt_driver_scratch(driver, ".log");
    const char *messages = preprocesses ? gt_driver_scratch(driver, ".log") : path;
    gt_strings quiet = {0};
    gt_exit status;
    gt_error ignored = {0};
    gt_strings_add_all(driver->arena, &quiet, command);
    if (preprocesses)
        GT_STRINGS_ADD(driver->arena, &quiet, "-E", "-o", path);
    else
        GT_STRINGS_ADD(driver->arena, &quiet, "-fsyntax-only", "-fno-diagnostics-color");
    gt_system_setenv("LC_ALL", "C"); /* the build has failed, so no message to the user follows */
    bool ran = gt_spawn_wait_to_file(quiet, messages, &status, &ignored);
    gt_error_clear(&ignored);
    return ran ? gt_fs_read_text(driver->arena, path) : NULL;
}

static bool says_undeclared(gt_arena *arena, const char *log, const char *name)
{
    static const char *const forms[] = {"'%s' was not declared",
                                        "'%s' has not been declared",
                                        "'%s' does not name",
                                        "'%s' undeclared",
                                        "declaration of function '%s'",
                                        "'%s' is not a member",
                                        "'%s' in namespace",
                                        "'%s' that depend on a template",
                                        "undeclared identifier '%s'",
                                        "type name '%s'",
                                        "named '%s'"};
    for (size_t i = 0; i < GT_COUNT(forms); i++) {
        if (strstr(log, gt_text_replace(arena, forms[i], "%s", name)))
            return true;
    }
    return false;
}

/* If `log` is NULL, `command` is run for one. */
static void explain(gt_driver *driver, const gt_pp_tokens *tokens, gt_strings command,
                    const char *log)
{
    gt_arena *arena = driver->arena;
    gt_strings patterns[GT_COUNT(families)] = {0};
    gt_map seen = {0};
    for (const gt_pp_token *at = tokens->first; at < tokens->end; at++) {
        if (at->kind != GT_PP_WORD ||
            (at->in_system_header && !gt_path_inside(driver->toolkit, at->file->name)))
            continue;
        const char *name = gt_pp_token_text(arena, at);
        if (gt_map_get(&seen, name))
            continue;
        gt_map_put(arena, &seen, name, name);
        bool is_plain_word =
            gt_pp_token_among(at, "texture surface") && !gt_pp_token_is(at + 1, "<");
        const char *feature =
            at->in_system_header || is_plain_word ? NULL : feature_of(arena, name, patterns);
        if (feature && !log)
            log = output_of(driver, command, false);
        if (feature && log && says_undeclared(arena, log, name)) {
            gt_error_set(driver->err, gt_pp_token_location(at), "sim-unsupported: %s (%s)", feature,
                         name);
            return;
        }
    }
}

static void explain_text(gt_driver *driver, const char *text, gt_strings command, const char *log)
{
    gt_pp_tokens tokens;
    if (gt_pp_tokens_open(&tokens, driver->arena, text, driver->err))
        explain(driver, &tokens, command, log);
    gt_pp_tokens_close(&tokens);
}

void gt_explain_missing(gt_driver *driver, const char *text, gt_strings command)
{
    explain_text(driver, text, command, NULL);
}

void gt_explain_missing_in_file(gt_driver *driver, gt_strings command, const char *log)
{
    const char *text = output_of(driver, command, true);
    if (text)
        explain_text(driver, text, command, log);
}
