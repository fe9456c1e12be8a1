#include "changes/ninja_log.h"

#include "platform/system.h"

#include <string.h>

/* After the signature and the version come records, each after a word that holds its size and, in
 * the top bit, its kind. Words are 32 bits, in the machine's order.
 *   a path:  its text, padded with zeros to whole words; the complement of its number
 *   inputs:  the output's number; its time, low word first; the inputs' numbers */
static const char signature[] = "# ninjadeps\n";
enum { VERSION = 4, WORD = 4 };

static uint32_t word_at(const char *bytes)
{
    uint32_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

/* On Windows, Ninja counts in 100 ns from a day in the year 2000. */
static int64_t since_1970(uint64_t time)
{
    const uint64_t its_start_ns = UINT64_C(978296800) * 1000000000;
    return (int64_t)(gt_system_is("windows") ? time * 100 + its_start_ns : time);
}

static bool read_inputs(gt_arena *arena, const char *record, size_t size, gt_strings paths,
                        gt_map *objects)
{
    if (size < 3 * WORD || word_at(record) >= paths.count)
        return false;
    gt_object_inputs *object = gt_arena_alloc(arena, sizeof *object);
    object->built_ns =
        since_1970((uint64_t)word_at(record + 2 * WORD) << 32 | word_at(record + WORD));
    for (size_t at = 3 * WORD; at < size; at += WORD) {
        if (word_at(record + at) >= paths.count)
            return false;
        gt_strings_add(arena, &object->inputs, paths.items[word_at(record + at)]);
    }
    gt_map_put(arena, objects, paths.items[word_at(record)], object);
    return true;
}

gt_map gt_ninja_log_read(gt_arena *arena, const void *bytes, size_t size)
{
    const char *log = bytes;
    size_t at = strlen(signature);
    gt_map objects = {0}, none = {0};
    gt_strings paths = {0};
    if (size < at + WORD || memcmp(log, signature, at) != 0 || word_at(log + at) != VERSION)
        return none;
    for (at += WORD; size - at >= WORD;) {
        uint32_t head = word_at(log + at), length = head & INT32_MAX;
        const char *record = log + at + WORD;
        if (!length || length % WORD || length > size - at - WORD)
            return none;
        if (head != length) {
            if (!read_inputs(arena, record, length, paths, &objects))
                return none;
        } else if (~word_at(record + length - WORD) == paths.count) {
            gt_strings_add(arena, &paths, gt_arena_strndup(arena, record, length - WORD));
        } else {
            return none;
        }
        at += WORD + length;
    }
    return objects;
}
