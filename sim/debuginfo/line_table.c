/* Section 6.2 of the DWARF 5 standard defines the format. All numbers here are little-endian. */
#include "line_table.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { EXTENDED, COPY, ADVANCE_PC, ADVANCE_LINE, SET_FILE, CONST_ADD_PC = 8, FIXED_ADVANCE_PC };
enum { END_SEQUENCE = 1, SET_ADDRESS };
enum { CONTENT_PATH = 1, CONTENT_FOLDER };
enum {
    FORM_DATA2 = 0x05,
    FORM_DATA4 = 0x06,
    FORM_DATA8 = 0x07,
    FORM_STRING = 0x08,
    FORM_DATA1 = 0x0b,
    FORM_STRP = 0x0e,
    FORM_UDATA = 0x0f,
    FORM_DATA16 = 0x1e,
    FORM_LINE_STRP = 0x1f,
};

/* Past its end, a reader gives zeros and empty strings. */
typedef struct {
    const unsigned char *at, *end;
} reader;

typedef struct {
    unsigned version, offset_size, instruction_size, line_range, opcode_base;
    int line_base;
    reader operand_counts, names, program;
} unit;

/* The rows for one run of instructions. */
typedef struct gt_sim_sequence {
    uint64_t first, end;
    unit unit; /* whose program starts with them */
} sequence;

typedef struct {
    uint64_t address, file, line;
    bool ends_sequence;
} row;

static bool has_more(const reader *in)
{
    return in->at < in->end;
}

static reader take(reader *in, uint64_t size)
{
    const unsigned char *start = in->at;
    in->at = size < (uint64_t)(in->end - start) ? start + size : in->end;
    return (reader){start, in->at};
}

static uint64_t fixed(reader *in, unsigned size)
{
    uint64_t value = 0;
    for (unsigned i = 0; i < size && has_more(in); i++)
        value |= (uint64_t)*in->at++ << 8 * i;
    return value;
}

static uint64_t leb128(reader *in, bool is_signed)
{
    uint64_t value = 0, byte;
    unsigned shift = 0;
    do {
        byte = fixed(in, 1);
        value |= shift < 64 ? (byte & 0x7f) << shift : 0;
        shift += shift < 64 ? 7 : 0;
    } while (byte & 0x80);
    return is_signed && byte & 0x40 && shift < 64 ? value | UINT64_MAX << shift : value;
}

static const char *string(reader *in)
{
    const unsigned char *start = in->at;
    const unsigned char *last = has_more(in) ? memchr(start, 0, (size_t)(in->end - start)) : NULL;
    in->at = last ? last + 1 : in->end;
    return last ? (const char *)start : "";
}

static const char *string_at(gt_sim_section section, uint64_t offset)
{
    if (offset >= section.size)
        return "";
    return string(&(reader){section.start + offset, section.start + section.size});
}

static bool read_unit(reader *all, unit *u)
{
    uint64_t length = fixed(all, 4);
    u->offset_size = length == UINT32_MAX ? 8 : 4;
    u->program = take(all, length == UINT32_MAX ? fixed(all, 8) : length);
    u->version = (unsigned)fixed(&u->program, 2);
    take(&u->program, u->version >= 5 ? 2 : 0); /* the sizes of addresses and segments */
    reader header = take(&u->program, fixed(&u->program, u->offset_size));
    u->instruction_size = (unsigned)fixed(&header, 1);
    take(&header, u->version >= 4 ? 2 : 1); /* operations in an instruction; default_is_stmt */
    u->line_base = (int)(fixed(&header, 1) ^ 0x80) - 0x80;
    u->line_range = (unsigned)fixed(&header, 1);
    u->opcode_base = (unsigned)fixed(&header, 1);
    u->operand_counts = take(&header, u->opcode_base - 1);
    u->names = header;
    return u->version >= 2 && u->version <= 5 && u->line_range && u->opcode_base;
}

/* These two return whether the instruction adds a row. */
static bool run_extended(reader *program, row *state)
{
    reader operands = take(program, leb128(program, false));
    uint64_t opcode = fixed(&operands, 1);
    if (opcode == SET_ADDRESS)
        state->address = fixed(&operands, 8);
    return state->ends_sequence = opcode == END_SEQUENCE;
}

static bool run_instruction(unit *u, row *state)
{
    reader *program = &u->program;
    unsigned opcode = (unsigned)fixed(program, 1);
    if (opcode >= u->opcode_base) {
        state->address += (opcode - u->opcode_base) / u->line_range * u->instruction_size;
        state->line += (uint64_t)(u->line_base + (int)((opcode - u->opcode_base) % u->line_range));
        return true;
    }
    if (opcode == EXTENDED)
        return run_extended(program, state);
    if (opcode == ADVANCE_PC) {
        state->address += leb128(program, false) * u->instruction_size;
    } else if (opcode == CONST_ADD_PC) {
        state->address += (255 - u->opcode_base) / u->line_range * u->instruction_size;
    } else if (opcode == FIXED_ADVANCE_PC) {
        state->address += fixed(program, 2);
    } else if (opcode == ADVANCE_LINE) {
        state->line += leb128(program, true);
    } else if (opcode == SET_FILE) {
        state->file = leb128(program, false);
    } else {
        reader counts = u->operand_counts;
        take(&counts, opcode - 1);
        for (uint64_t left = fixed(&counts, 1); left; left--)
            leb128(program, false);
    }
    return opcode == COPY;
}

#define FIRST_ROW ((row){.file = 1, .line = 1})

static bool next_row(unit *u, row *state)
{
    while (has_more(&u->program)) {
        if (run_instruction(u, state))
            return true;
    }
    return false;
}

static void add_sequence(gt_sim_line_table *table, sequence added)
{
    if ((table->count & (table->count + 1)) == 0) {
        sequence *larger = realloc(table->sequences, (2 * table->count + 1) * sizeof *larger);
        if (!larger)
            return;
        table->sequences = larger;
    }
    table->sequences[table->count++] = added;
}

static void add_sequences(gt_sim_line_table *table, unit u)
{
    for (;;) {
        sequence found = {.unit = u};
        row state = FIRST_ROW;
        if (!next_row(&u, &state))
            return;
        found.first = state.address;
        while (!state.ends_sequence && next_row(&u, &state))
            continue;
        found.end = state.address;
        add_sequence(table, found);
    }
}

void gt_sim_line_table_open(gt_sim_line_table *table)
{
    if (!table->lines.size)
        return;
    reader all = {table->lines.start, table->lines.start + table->lines.size};
    while (has_more(&all)) {
        unit u;
        if (read_unit(&all, &u))
            add_sequences(table, u);
    }
}

void gt_sim_line_table_close(gt_sim_line_table *table)
{
    free(table->sequences);
    table->sequences = NULL;
    table->count = 0;
}

typedef struct {
    const char *name;
    uint64_t folder;
} entry;

#define NO_ENTRY ((entry){"", 0})

/* An unknown form has an unknown size, so it ends the reader. */
static void read_field(const gt_sim_line_table *table, const unit *u, reader *in, reader *format,
                       entry *out)
{
    uint64_t content = leb128(format, false), form = leb128(format, false), number = 0;
    const char *text = "";
    if (form == FORM_STRING)
        text = string(in);
    else if (form == FORM_STRP || form == FORM_LINE_STRP)
        text = string_at(form == FORM_STRP ? table->strings : table->line_strings,
                         fixed(in, u->offset_size));
    else if (form == FORM_UDATA)
        number = leb128(in, false);
    else if (form == FORM_DATA1 || (form >= FORM_DATA2 && form <= FORM_DATA8))
        number = fixed(in, form == FORM_DATA1 ? 1 : 2U << (form - FORM_DATA2));
    else
        take(in, form == FORM_DATA16 ? 16 : UINT64_MAX);
    if (content == CONTENT_PATH)
        out->name = text;
    else if (content == CONTENT_FOLDER)
        out->folder = number;
}

/* Reads past a list of folders or files, and returns the one at `index`. */
static entry read_described_list(const gt_sim_line_table *table, const unit *u, reader *in,
                                 uint64_t index)
{
    uint64_t fields = fixed(in, 1);
    reader format = *in;
    for (uint64_t i = 0; i < 2 * fields; i++)
        leb128(in, false);
    entry found = NO_ENTRY;
    for (uint64_t count = leb128(in, false), i = 0; i < count && fields && has_more(in); i++) {
        reader own_format = format;
        entry each = NO_ENTRY;
        for (uint64_t field = 0; field < fields; field++)
            read_field(table, u, in, &own_format, &each);
        found = i == index ? each : found;
    }
    return found;
}

/* The same before version 5, where they are numbered from 1. */
static entry read_plain_list(reader *in, uint64_t index, bool has_files)
{
    entry found = NO_ENTRY, each = NO_ENTRY;
    for (uint64_t i = 1; *(each.name = string(in)); i++) {
        if (has_files) {
            each.folder = leb128(in, false);
            leb128(in, false); /* its time */
            leb128(in, false); /* and size */
        }
        found = i == index ? each : found;
    }
    return found;
}

static entry find_entry(const gt_sim_line_table *table, const unit *u, uint64_t index, bool is_file)
{
    reader in = u->names;
    entry folder = u->version >= 5 ? read_described_list(table, u, &in, index)
                                   : read_plain_list(&in, index, false);
    if (!is_file)
        return folder;
    return u->version >= 5 ? read_described_list(table, u, &in, index)
                           : read_plain_list(&in, index, true);
}

/* As on either kind of system: a cross compiler writes the paths of its own. */
static bool is_absolute(const char *path)
{
    return *path == '/' || *path == '\\' || (*path && path[1] == ':');
}

static bool write_path(const gt_sim_line_table *table, const unit *u, uint64_t index, char *path,
                       size_t size)
{
    entry file = find_entry(table, u, index, true);
    const char *folder =
        is_absolute(file.name) ? "" : find_entry(table, u, file.folder, false).name;
    bool is_whole = is_absolute(file.name) || is_absolute(folder) || !file.folder;
    const char *base = is_whole ? "" : find_entry(table, u, 0, false).name;
    snprintf(path, size, "%s%s%s%s%s", base, *base ? "/" : "", folder, *folder ? "/" : "",
             file.name);
    return *file.name;
}

int gt_sim_line_table_find(const gt_sim_line_table *table, uint64_t address, char *path,
                           size_t size)
{
    for (size_t i = 0; i < table->count; i++) {
        const sequence *candidate = &table->sequences[i];
        if (address < candidate->first || address >= candidate->end)
            continue;
        unit u = candidate->unit;
        row state = FIRST_ROW, last = state;
        while (next_row(&u, &state) && state.address <= address)
            last = state;
        return last.line <= INT_MAX && write_path(table, &u, last.file, path, size) ? (int)last.line
                                                                                    : 0;
    }
    return 0;
}
