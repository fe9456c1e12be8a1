#include "printf.h"

#include "core/report.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_SPECIFICATION = 64 };

typedef struct {
    const gt_ptx_printf_source *source;
    gt_ptx_printed printed;
    size_t offset;
} printer;

typedef union {
    int32_t narrow;
    uint64_t wide;
    double real;
} argument;

static argument take(printer *self, size_t size)
{
    argument value = {.wide = 0};
    self->offset = (self->offset + size - 1) / size * size;
    self->source->read(self->source->context, self->offset, &value, size);
    self->offset += size;
    self->printed.arguments++;
    return value;
}

static void append(printer *self, const char *text, size_t length)
{
    gt_ptx_printed *printed = &self->printed;
    printed->text = gt_sim_realloc(printed->text, printed->length + length + 1);
    memcpy(printed->text + printed->length, text, length);
    printed->length += length;
    printed->text[printed->length] = '\0';
}

#pragma GCC diagnostic ignored "-Wformat-nonliteral"
static void append_formatted(printer *self, const char *specification, ...)
{
    va_list values;
    va_start(values, specification);
    char *text;
    int length = vasprintf(&text, specification, values);
    va_end(values);
    if (length < 0)
        return;
    append(self, text, (size_t)length);
    free(text);
}

#define PRINT(value)                                                                               \
    (star_count == 0   ? append_formatted(self, specification, value)                              \
     : star_count == 1 ? append_formatted(self, specification, stars[0], value)                    \
                       : append_formatted(self, specification, stars[0], stars[1], value))

/* `specification` is valid, and ends with its conversion. */
static void print_conversion(printer *self, const char *specification, bool is_wide)
{
    int stars[2] = {0}, star_count = 0;
    for (const char *at = specification; (at = strchr(at, '*')); at++)
        stars[star_count++] = take(self, 4).narrow;
    char conversion = specification[strlen(specification) - 1];
    if (conversion == 's') {
        uint64_t address = take(self, 8).wide;
        char *text = address ? self->source->read_string(self->source->context, address) : NULL;
        PRINT(text ? text : "(null)");
        free(text);
    } else if (conversion == 'p') {
        PRINT((void *)(uintptr_t)take(self, 8).wide);
    } else if (strchr("aAeEfFgG", conversion)) {
        PRINT(take(self, 8).real);
    } else if (is_wide) {
        PRINT((unsigned long long)take(self, 8).wide);
    } else {
        PRINT(take(self, 4).narrow);
    }
}

static const char *skip_number(const char *at)
{
    return at + (*at == '*' ? 1 : strspn(at, "0123456789"));
}

/* `start` is at a percent sign. Returns where the text goes on. */
static const char *print_specification(printer *self, const char *start)
{
    const char *size = skip_number(start + 1 + strspn(start + 1, "-+ #0'"));
    if (*size == '.')
        size = skip_number(size + 1);
    const char *conversion = size + strspn(size, "hlLzjt");
    if (!*conversion || !strchr("diouxXcspaAeEfFgG", *conversion) ||
        size - start > MAX_SPECIFICATION) {
        append(self, "%", 1);
        return start + 1 + (start[1] == '%');
    }
    bool is_sized = size != conversion && strchr("diouxX", *conversion);
    bool is_wide = is_sized && *size != 'h';
    const char *host_size = !is_sized ? "" : is_wide ? "ll" : size[1] == 'h' ? "hh" : "h";
    char specification[MAX_SPECIFICATION + sizeof "lld"];
    snprintf(specification, sizeof specification, "%.*s%s%c", (int)(size - start), start, host_size,
             *conversion);
    print_conversion(self, specification, is_wide);
    return conversion + 1;
}

gt_ptx_printed gt_ptx_printf(const char *format, const gt_ptx_printf_source *source)
{
    printer self = {.source = source};
    for (const char *at = format; *at;) {
        size_t plain = strcspn(at, "%");
        append(&self, at, plain);
        at = at[plain] ? print_specification(&self, at + plain) : at + plain;
    }
    return self.printed;
}
