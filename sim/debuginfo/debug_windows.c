/* mingw-w64 leaves DWARF and a COFF symbol table in the file of a program or a DLL. */
#include "debug.h"

#include "core/lock.h"
#include "core/report.h"
#include "images.h"

#include <stdlib.h>
#include <string.h>
#include <windows.h>

typedef struct {
    gt_sim_image code; /* first, so that a pointer to it is one to the whole */
    const IMAGE_SECTION_HEADER *sections;
    unsigned section_count;
    const IMAGE_SYMBOL *symbols;
    size_t symbol_count;
    const char *long_names;
} module;

unsigned gt_sim_debug_calls(uintptr_t *pcs, unsigned most)
{
    return RtlCaptureStackBackTrace(1, most, (void **)pcs, NULL);
}

/* It stays mapped. Returns NULL on failure. */
static const unsigned char *map_file(HMODULE base, uint64_t *size)
{
    static wchar_t path[32768];
    GetModuleFileNameW(base, path, ARRAYSIZE(path));
    HANDLE file = CreateFileW(path, GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_DELETE, NULL,
                              OPEN_EXISTING, 0, NULL);
    if (file == INVALID_HANDLE_VALUE)
        return NULL;
    LARGE_INTEGER length = {.QuadPart = 0};
    GetFileSizeEx(file, &length);
    *size = (uint64_t)length.QuadPart;
    HANDLE mapping = CreateFileMappingW(file, NULL, PAGE_READONLY, 0, 0, NULL);
    CloseHandle(file);
    if (!mapping)
        return NULL;
    const unsigned char *bytes = MapViewOfFile(mapping, FILE_MAP_READ, 0, 0, 0);
    CloseHandle(mapping);
    return bytes;
}

/* A long name is written as "/N", where N is its offset among the long names. */
static gt_sim_section find_section(const module *m, const unsigned char *file, const char *name)
{
    for (const IMAGE_SECTION_HEADER *at = m->sections; at < m->sections + m->section_count; at++) {
        if (*at->Name == '/' &&
            strcmp(m->long_names + strtoul((const char *)at->Name + 1, NULL, 10), name) == 0)
            return (gt_sim_section){file + at->PointerToRawData, at->Misc.VirtualSize};
    }
    return (gt_sim_section){0};
}

/* The headers are sound, since Windows has loaded the file. */
static void read_file(module *m)
{
    uint64_t size;
    const unsigned char *file = map_file((HMODULE)m->code.base, &size);
    if (!file)
        return;
    const IMAGE_NT_HEADERS *headers =
        (const void *)(file + ((const IMAGE_DOS_HEADER *)file)->e_lfanew);
    uint64_t symbols = headers->FileHeader.PointerToSymbolTable;
    uint64_t names = symbols + (uint64_t)headers->FileHeader.NumberOfSymbols * IMAGE_SIZEOF_SYMBOL;
    if (!symbols || names >= size)
        return;
    m->code.linked_base = headers->OptionalHeader.ImageBase;
    m->sections = IMAGE_FIRST_SECTION(headers);
    m->section_count = headers->FileHeader.NumberOfSections;
    m->symbols = (const IMAGE_SYMBOL *)(file + symbols);
    m->symbol_count = headers->FileHeader.NumberOfSymbols;
    m->long_names = (const char *)file + names;
    m->code.lines.lines = find_section(m, file, ".debug_line");
    m->code.lines.line_strings = find_section(m, file, ".debug_line_str");
    m->code.lines.strings = find_section(m, file, ".debug_str");
    gt_sim_line_table_open(&m->code.lines);
}

static gt_sim_image *read_module(const void *base, const void *unused)
{
    (void)unused;
    module *m = gt_sim_alloc(sizeof *m);
    *m = (module){.code.base = base};
    read_file(m);
    return &m->code;
}

static const gt_sim_image *module_at(uintptr_t address)
{
    HMODULE base;
    if (!GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_PIN,
                            (const wchar_t *)address, &base))
        return NULL;
    return gt_sim_image_at(base, read_module, NULL);
}

void gt_sim_debug_lines(uintptr_t pc, gt_sim_line_visitor *visit, void *data)
{
    gt_sim_image_lines(module_at(pc), pc, visit, data);
}

/* A short name may fill its field, and then has no terminator. */
static const char *name_of(const module *m, const IMAGE_SYMBOL *symbol)
{
    static _Thread_local char own[IMAGE_SIZEOF_SHORT_NAME + 1];
    if (!symbol->N.Name.Short)
        return m->long_names + symbol->N.Name.Long;
    return memcpy(own, symbol->N.ShortName, IMAGE_SIZEOF_SHORT_NAME);
}

/* Among symbols at one address: a variable's before the linker's own, and a section's last. */
static int rank(const module *m, const IMAGE_SYMBOL *symbol)
{
    const char *name = symbol ? name_of(m, symbol) : ".";
    return *name == '.' ? 0 : strncmp(name, "__", 2) == 0 ? 1 : 2;
}

/* Symbols have no sizes, so each reaches to the next. Each object file's part of a section starts
 * with one that has the section's name. */
gt_sim_symbol gt_sim_symbol_at(uintptr_t address)
{
    const module *m = (const module *)module_at(address);
    const IMAGE_SYMBOL *best = NULL;
    uintptr_t start = 0, end = 0;
    for (size_t i = 0; m && i < m->symbol_count; i += 1 + m->symbols[i].NumberOfAuxSymbols) {
        const IMAGE_SYMBOL *symbol = &m->symbols[i];
        if (symbol->SectionNumber <= 0 || (unsigned)symbol->SectionNumber > m->section_count)
            continue;
        uintptr_t at = (uintptr_t)m->code.base +
                       m->sections[symbol->SectionNumber - 1].VirtualAddress + symbol->Value;
        if (at > address) {
            end = end && end < at ? end : at;
        } else if (at > start || (at == start && rank(m, symbol) > rank(m, best))) {
            best = symbol;
            start = at;
        }
    }
    if (!best || !rank(m, best))
        return (gt_sim_symbol){0};
    return (gt_sim_symbol){name_of(m, best), start, end ? end - start : 0};
}
