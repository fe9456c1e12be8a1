#include "platform/wide_windows.h"

#include "base/text.h"

#include <stdlib.h>
#include <wchar.h>

wchar_t *gt_wide(gt_arena *arena, const char *text)
{
    if (!text)
        return NULL;
    int size = MultiByteToWideChar(CP_UTF8, 0, text, -1, NULL, 0);
    wchar_t *wide = gt_arena_alloc(arena, ((size_t)size + 1) * sizeof *wide);
    MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, size);
    return wide;
}

char *gt_narrow(gt_arena *arena, const wchar_t *text)
{
    int size = WideCharToMultiByte(CP_UTF8, 0, text, -1, NULL, 0, NULL, NULL);
    char *narrow = gt_arena_alloc(arena, (size_t)size + 1);
    WideCharToMultiByte(CP_UTF8, 0, text, -1, narrow, size, NULL, NULL);
    return narrow;
}

static int compare_names(const void *a, const void *b)
{
    const wchar_t *one = *(wchar_t *const *)a, *other = *(wchar_t *const *)b;
    return CompareStringOrdinal(one, (int)wcscspn(one, L"="), other, (int)wcscspn(other, L"="),
                                TRUE) -
           CSTR_EQUAL;
}

wchar_t *gt_wide_environment(gt_arena *arena, gt_strings variables)
{
    wchar_t **entries = gt_arena_alloc(arena, variables.count * sizeof *entries);
    size_t size = 2;
    for (uint32_t i = 0; i < variables.count; i++) {
        entries[i] = gt_wide(arena, variables.items[i]);
        size += wcslen(entries[i]) + 1;
    }
    qsort(entries, variables.count, sizeof *entries, compare_names);
    wchar_t *block = gt_arena_alloc(arena, size * sizeof *block), *end = block;
    for (uint32_t i = 0; i < variables.count; i++) {
        size_t length = wcslen(entries[i]);
        wmemcpy(end, entries[i], length);
        end += length + 1;
    }
    return block;
}

bool gt_windows_fail(gt_error *err, const char *action, const char *path)
{
    DWORD code = GetLastError();
    wchar_t text[512] = L"";
    FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS |
                       FORMAT_MESSAGE_MAX_WIDTH_MASK,
                   NULL, code, 0, text, GT_COUNT(text), NULL);
    gt_arena *scratch = gt_arena_open();
    const char *reason = gt_text_replace(scratch, gt_narrow(scratch, text), "%1", "it");
    gt_error_set(err, GT_NOWHERE, "cannot %s '%s': %s (error %lu)", action, path,
                 gt_text_trim(scratch, reason), code);
    gt_arena_close(scratch);
    return false;
}
