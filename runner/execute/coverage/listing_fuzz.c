/* The readers of gcov's listings and gcovr's tracefiles. */
#include "coverage/listing.h"
#include "coverage/tracefile.h"
#include "testing/fuzz.h"

static const char *keep_all(void *context, const char *source)
{
    (void)context;
    return source;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    gt_arena *arena = gt_arena_open();
    const char *path = gt_fuzz_file(data, size);
    gt_error err = {0};
    gt_listing_split(path, ".", keep_all, NULL, &(size_t){0}, &err);
    gt_tracefile_read(arena, path, "/", &(gt_line_counts){0}, &err);
    gt_error_clear(&err);
    gt_arena_close(arena);
    return 0;
}
