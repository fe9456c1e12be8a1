#include "link.h"

#include "cuda_handlers.h"
#include "runtime/handles.h"

#include <stdio.h>

struct CUlinkState_st {
    gt_cu_image image;
    gt_cu_jit jit;                /* the program keeps its arrays valid */
    size_t info_room, error_room; /* the sizes of its logs, which results overwrite there */
};

static gt_sim_handle_kind state_kind = {.size = sizeof(struct CUlinkState_st)};

gt_cu_status gt_cu_jit_check(gt_cu_jit jit)
{
    GT_CU_EXPECT(!jit.count || (jit.options && jit.values), "its options are NULL");
    for (unsigned i = 0; i < jit.count; i++) {
        GT_CU_EXPECT((unsigned)jit.options[i] < CU_JIT_NUM_OPTIONS, "option %u is %d", i,
                     (int)jit.options[i]);
        if (jit.options[i] == CU_JIT_GLOBAL_SYMBOL_COUNT && jit.values[i])
            gt_cu_lacks("resolving a module's variables to host addresses");
    }
    return CUDA_SUCCESS;
}

static void **value_of(gt_cu_jit jit, CUjit_option option)
{
    for (unsigned i = 0; i < jit.count; i++) {
        if (jit.options[i] == option)
            return &jit.values[i];
    }
    return NULL;
}

static size_t room_of(gt_cu_jit jit, CUjit_option size_option)
{
    return value_of(jit, size_option) ? (unsigned)(uintptr_t)*value_of(jit, size_option) : 0;
}

/* The option after a log's buffer is its size. */
static void write_log(gt_cu_jit jit, CUjit_option option, size_t room, const char *text)
{
    void **buffer = value_of(jit, option), **size = value_of(jit, option + 1);
    if (!buffer || !*buffer || !size || !room)
        return;
    snprintf(*buffer, room, "%s", text);
    *size = (void *)(uintptr_t)strlen(*buffer);
}

static gt_cu_status finish(const struct CUlinkState_st *state, const char *error,
                           gt_cu_status status)
{
    write_log(state->jit, CU_JIT_INFO_LOG_BUFFER, state->info_room, "");
    write_log(state->jit, CU_JIT_ERROR_LOG_BUFFER, state->error_room, status ? error : "");
    if (value_of(state->jit, CU_JIT_WALL_TIME))
        *value_of(state->jit, CU_JIT_WALL_TIME) = NULL; /* the bits of a float */
    GT_CU_REQUIRE(!status, status, "its device code cannot be used: %s", error);
    return CUDA_SUCCESS;
}

static struct CUlinkState_st state_for(gt_cu_jit jit)
{
    return (struct CUlinkState_st){.jit = jit,
                                   .info_room = room_of(jit, CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES),
                                   .error_room = room_of(jit, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES)};
}

gt_cu_status gt_cu_jit_finish(gt_cu_jit jit, const gt_cu_image *image, gt_cu_status status)
{
    struct CUlinkState_st state = state_for(jit);
    return finish(&state, image->error, status);
}

gt_cu_status gt_cu_check_link_state(const char *name, CUlinkState state)
{
    GT_CU_REQUIRE(gt_sim_handle_is_open(&state_kind, state), CUDA_ERROR_INVALID_HANDLE,
                  "%s is %p, which is not a linker, or has been destroyed", name, (void *)state);
    return CUDA_SUCCESS;
}

gt_cu_status gt_cu_link_create(unsigned int option_count, CUjit_option *options, void **values,
                               CUlinkState *state)
{
    gt_cu_jit jit = {option_count, options, values};
    GT_CU_TRY(gt_cu_jit_check(jit));
    *state = gt_sim_handle_open(&state_kind);
    **state = state_for(jit);
    return CUDA_SUCCESS;
}

static gt_cu_status check_input(CUjitInputType type, gt_cu_jit jit)
{
    GT_CU_EXPECT((unsigned)type < CU_JIT_NUM_INPUT_TYPES, "its type is %d", (int)type);
    return gt_cu_jit_check(jit);
}

gt_cu_status gt_cu_link_add_data(CUlinkState state, CUjitInputType type, void *data, size_t size,
                                 const char *name, unsigned int option_count, CUjit_option *options,
                                 void **values)
{
    GT_CU_TRY(check_input(type, (gt_cu_jit){option_count, options, values}));
    return finish(state, state->image.error, gt_cu_image_add(&state->image, data, size, name));
}

gt_cu_status gt_cu_link_add_file(CUlinkState state, CUjitInputType type, const char *path,
                                 unsigned int option_count, CUjit_option *options, void **values)
{
    GT_CU_TRY(check_input(type, (gt_cu_jit){option_count, options, values}));
    return finish(state, state->image.error, gt_cu_image_add_file(&state->image, path));
}

gt_cu_status gt_cu_link_complete(CUlinkState state, void **image, size_t *size)
{
    GT_CU_TRY(finish(state, state->image.error, gt_cu_image_link(&state->image)));
    *image = (void *)gt_cu_image_text(&state->image);
    return gt_cu_give_text(*image, NULL, size);
}

gt_cu_status gt_cu_link_destroy(CUlinkState state)
{
    gt_cu_image_close(&state->image);
    gt_sim_handle_close(&state_kind, state);
    return CUDA_SUCCESS;
}
