#include "harness/npy.h"

#include <string.h>

static const char malformed[] = "has a malformed header";
static const char unreadable_type[] =
    "has a dtype that is not bool, an integer, float16, float32, float64 or complex";

/* The header is the text of a Python dictionary. */
typedef struct {
    const char *at, *end;
} cursor;

static bool take(cursor *c, const char *text)
{
    while (c->at < c->end && (*c->at == ' ' || *c->at == '\t' || *c->at == '\n'))
        c->at++;
    size_t length = strlen(text);
    bool found = (size_t)(c->end - c->at) >= length && memcmp(c->at, text, length) == 0;
    c->at += found ? length : 0;
    return found;
}

static bool take_string(cursor *c, char *text, size_t capacity)
{
    if (!take(c, "'") && !take(c, "\""))
        return false;
    const char *close = memchr(c->at, c->at[-1], (size_t)(c->end - c->at));
    if (!close || (size_t)(close - c->at) >= capacity)
        return false;
    memcpy(text, c->at, (size_t)(close - c->at));
    text[close - c->at] = '\0';
    c->at = close + 1;
    return true;
}

static bool take_size(cursor *c, size_t *size)
{
    take(c, "");
    const char *start = c->at;
    for (*size = 0; c->at < c->end && *c->at >= '0' && *c->at <= '9'; c->at++) {
        if (*size > SIZE_MAX / 10 - 1)
            return false;
        *size = *size * 10 + (size_t)(*c->at - '0');
    }
    bool found = c->at > start;
    take(c, "L"); /* as Python 2 wrote them */
    return found;
}

static const char *read_shape(cursor *c, gt_npy *array)
{
    if (!take(c, "("))
        return malformed;
    for (array->dimensions = 0; !take(c, ")"); take(c, ",")) {
        if (array->dimensions == GT_NPY_MAX_DIMENSIONS ||
            !take_size(c, &array->shape[array->dimensions++]))
            return malformed;
    }
    return NULL;
}

static const char *read_order(cursor *c, gt_npy *array)
{
    array->is_column_major = take(c, "True");
    return array->is_column_major || take(c, "False") ? NULL : malformed;
}

static const char *read_type(cursor *c, gt_npy *array)
{
    /* NumPy has no bfloat16 of its own, and saves that of other packages as two raw bytes. */
    static const struct {
        const char *code;
        gt_harness_format format;
    } types[] = {
        {"f2", GT_HARNESS_HALF},   {"V2", GT_HARNESS_BFLOAT16}, {"f4", GT_HARNESS_FLOAT},
        {"f8", GT_HARNESS_DOUBLE}, {"c8", GT_HARNESS_FLOAT},    {"c16", GT_HARNESS_DOUBLE},
        {"i1", GT_HARNESS_INT8},   {"i2", GT_HARNESS_INT16},    {"i4", GT_HARNESS_INT32},
        {"i8", GT_HARNESS_INT64},  {"u1", GT_HARNESS_UINT8},    {"u2", GT_HARNESS_UINT16},
        {"u4", GT_HARNESS_UINT32}, {"u8", GT_HARNESS_UINT64},   {"b1", GT_HARNESS_BOOL},
    };
    char text[8] = "";
    if (!take_string(c, text, sizeof text))
        return unreadable_type;
    const char *code = text + (*text && strchr("<>|=", *text));
    array->is_big_endian = *text == '>';
    array->is_complex = *code == 'c';
    for (size_t i = 0; i < sizeof types / sizeof *types; i++) {
        array->format = types[i].format;
        if (strcmp(types[i].code, code) == 0)
            return NULL;
    }
    return unreadable_type;
}

static const char *read_header(cursor c, gt_npy *array)
{
    static const struct {
        const char *name;
        const char *(*read)(cursor *, gt_npy *);
    } keys[] = {{"descr", read_type}, {"fortran_order", read_order}, {"shape", read_shape}};
    enum { KEYS = sizeof keys / sizeof *keys };
    unsigned seen = 0;
    if (!take(&c, "{"))
        return malformed;
    for (; !take(&c, "}"); take(&c, ",")) {
        char name[16];
        if (!take_string(&c, name, sizeof name) || !take(&c, ":"))
            return malformed;
        unsigned key = 0;
        while (key < KEYS && strcmp(keys[key].name, name) != 0)
            key++;
        const char *problem = key < KEYS ? keys[key].read(&c, array) : malformed;
        if (problem)
            return problem;
        seen |= 1U << key;
    }
    return seen == (1U << KEYS) - 1 ? NULL : malformed;
}

static uint64_t read_unsigned(const unsigned char *bytes, size_t size, bool is_big_endian)
{
    uint64_t value = 0;
    for (size_t i = 0; i < size; i++)
        value = value << 8 | bytes[is_big_endian ? i : size - 1 - i];
    return value;
}

/* Stops growing at SIZE_MAX, though a later size of 0 still empties the array. */
static size_t count_numbers(const gt_npy *array)
{
    size_t count = array->is_complex ? 2 : 1;
    for (int i = 0; i < array->dimensions; i++) {
        size_t size = array->shape[i];
        count = size && count > SIZE_MAX / size ? SIZE_MAX : count * size;
    }
    return count;
}

const char *gt_npy_parse(const void *bytes, size_t length, gt_npy *array)
{
    enum { VERSION_AT = 6, LENGTH_AT = 8, SHORTEST = 12 };
    const unsigned char *file = bytes;
    *array = (gt_npy){0};
    if (length < SHORTEST || memcmp(file, "\x93NUMPY", VERSION_AT) != 0)
        return "is not a .npy file";
    if (file[VERSION_AT] < 1 || file[VERSION_AT] > 3)
        return "is in a version of the .npy format other than 1, 2 or 3";
    size_t start = LENGTH_AT + (file[VERSION_AT] == 1 ? 2 : 4);
    size_t header = (size_t)read_unsigned(file + LENGTH_AT, start - LENGTH_AT, false);
    if (header > length - start)
        return "ends inside its header";
    const char *text = (const char *)file + start;
    const char *problem = read_header((cursor){text, text + header}, array);
    if (problem)
        return problem;
    array->data = file + start + header;
    array->count = count_numbers(array);
    size_t room = (length - start - header) / gt_harness_formats[array->format].size;
    return array->count <= room ? NULL : "holds less data than its shape calls for";
}

static size_t column_major_position(const gt_npy *array, size_t index)
{
    size_t parts = array->is_complex ? 2 : 1, rest = index / parts, position = 0;
    for (int i = array->dimensions; i-- > 0; rest /= array->shape[i])
        position = position * array->shape[i] + rest % array->shape[i];
    return position * parts + index % parts;
}

gt_harness_number gt_npy_number(const gt_npy *array, size_t index)
{
    size_t size = gt_harness_formats[array->format].size;
    size_t position = array->is_column_major ? column_major_position(array, index) : index;
    uint64_t native;
    gt_harness_store_bits(array->format, &native,
                          read_unsigned(array->data + position * size, size, array->is_big_endian));
    return gt_harness_number_of(array->format, gt_harness_load(array->format, &native));
}
