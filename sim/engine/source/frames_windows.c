/* Reads a function's unwind codes, which Microsoft's "x64 exception handling" describes. */
#include "frames.h"

#include <stdbool.h>
#include <windows.h>

enum {
    PUSH,
    ALLOCATE_LARGE,
    ALLOCATE_SMALL,
    SET_POINTER,
    SAVE,
    SAVE_FAR,
    SAVE_XMM = 8,
    SAVE_XMM_FAR
};
enum { REMEMBERED = 1024 };

typedef struct {
    uint8_t version_and_flags, prologue_size, code_count, register_and_offset;
    uint16_t codes[]; /* the prologue's steps, from the last */
} unwind_info;

static size_t read_offset(const unwind_info *info)
{
    size_t offset = 0;
    bool is_before_pointer = false;
    for (const uint16_t *code = info->codes; code < info->codes + info->code_count; code++) {
        unsigned operation = *code >> 8 & 15, detail = *code >> 12;
        size_t size = 0;
        if (operation == PUSH) {
            size = 8;
        } else if (operation == ALLOCATE_SMALL) {
            size = 8 * detail + 8;
        } else if (operation == ALLOCATE_LARGE) {
            size = detail ? code[1] | (size_t)code[2] << 16 : (size_t)code[1] * 8;
            code += 1 + detail;
        } else if (operation == SAVE || operation == SAVE_XMM) {
            code++;
        } else if (operation == SAVE_FAR || operation == SAVE_XMM_FAR) {
            code += 2;
        }
        offset += is_before_pointer ? size : 0;
        is_before_pointer |= operation == SET_POINTER;
    }
    /* The first step pushed the caller's frame pointer. */
    return is_before_pointer ? offset - 8 - 16 * (info->register_and_offset >> 4) : 0;
}

/* Only the one thread that runs a checked kernel comes here. */
size_t gt_sim_frame_offset(uintptr_t pc)
{
    static struct {
        uintptr_t pc;
        size_t offset;
    } known[REMEMBERED];
    size_t slot = pc % REMEMBERED;
    if (known[slot].pc != pc) {
        DWORD64 image;
        const RUNTIME_FUNCTION *function = RtlLookupFunctionEntry(pc - 1, &image, NULL);
        known[slot].pc = pc;
        known[slot].offset =
            function ? read_offset((const unwind_info *)(image + function->UnwindData)) : 0;
    }
    return known[slot].offset;
}
