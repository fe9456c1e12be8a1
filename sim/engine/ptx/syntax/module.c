/* All that stands outside the bodies of functions. */
#include "parse.h"

#include "core/report.h"
#include "names.h"
#include "variables.h"

#include <stdio.h>
#include <stdlib.h>

static bool is_defined(const gt_ptx_symbol *symbol)
{
    return symbol->kind == GT_PTX_FUNCTION ? symbol->function->text != NULL
                                           : symbol->linkage != GT_PTX_EXTERN;
}

/* A definition takes the place of its declarations. */
static void declare(gt_ptx_parser *p, gt_ptx_symbol *symbol)
{
    gt_ptx_module *module = p->module;
    gt_ptx_key key = gt_ptx_name_key(symbol->name, 0);
    gt_ptx_symbol *known = gt_ptx_map_find(&module->names, key);
    if (!known) {
        gt_ptx_map_set(&module->names, p->pool, key, symbol);
        *GT_PTX_PUSH(p->pool, module->symbols, module->symbol_count) = symbol;
        return;
    }
    if (known->kind != symbol->kind || (is_defined(known) && is_defined(symbol)))
        gt_ptx_fail_at(p, symbol->at, "'%s' is already defined, at line %u", symbol->name,
                       known->at.line);
    if (!is_defined(symbol))
        return;
    *known = *symbol;
    if (known->function)
        known->function->symbol = known;
}

static void parse_parameters(gt_ptx_parser *p, gt_ptx_symbol ***list, size_t *count)
{
    if (!gt_ptx_accept(p, "("))
        return;
    while (!gt_ptx_accept(p, ")")) {
        if (*count)
            gt_ptx_expect(p, ",");
        if (*count == GT_PTX_MAX_LIST)
            gt_ptx_fail_at(p, p->token.at, "a function has at most %d parameters", GT_PTX_MAX_LIST);
        if (!gt_ptx_sees(p, ".param") && !gt_ptx_sees(p, ".reg"))
            gt_ptx_fail_expecting(p, "'.param' or '.reg'");
        gt_ptx_symbol specifiers = gt_ptx_parse_specifiers(p, GT_PTX_INTERNAL);
        gt_ptx_symbol *parameter = gt_ptx_parse_declarator(p, &specifiers);
        *GT_PTX_PUSH(p->pool, *list, *count) = parameter;
    }
}

static void parse_extent(gt_ptx_parser *p, uint32_t extent[3])
{
    extent[0] = extent[1] = extent[2] = 1;
    int i = 0;
    do
        extent[i++] = (uint32_t)gt_ptx_expect_count(p, 1 << 16, "a size");
    while (i < 3 && gt_ptx_accept(p, ","));
}

static void parse_pragmas(gt_ptx_parser *p)
{
    do {
        const char *text = gt_ptx_expect_string(p);
        *GT_PTX_PUSH(p->pool, p->module->pragmas, p->module->pragma_count) = text;
    } while (gt_ptx_accept(p, ","));
    gt_ptx_expect(p, ";");
}

static bool parse_tuning(gt_ptx_parser *p, gt_ptx_function *function)
{
    uint32_t ignored[3];
    if (gt_ptx_accept(p, ".maxntid"))
        parse_extent(p, function->max_threads);
    else if (gt_ptx_accept(p, ".reqntid"))
        parse_extent(p, function->required_threads);
    else if (gt_ptx_accept(p, ".reqnctapercluster"))
        parse_extent(p, function->cluster);
    else if (gt_ptx_accept(p, ".minnctapersm") || gt_ptx_accept(p, ".maxnctapersm") ||
             gt_ptx_accept(p, ".maxnreg") || gt_ptx_accept(p, ".maxclusterrank"))
        parse_extent(p, ignored);
    else if (function->is_kernel && gt_ptx_accept(p, ".pragma"))
        parse_pragmas(p);
    else
        return gt_ptx_accept(p, ".noreturn") || gt_ptx_accept(p, ".explicitcluster");
    return true;
}

static void parse_function(gt_ptx_parser *p, gt_ptx_linkage linkage)
{
    gt_ptx_function *function = GT_PTX_NEW(p->pool, gt_ptx_function, 1);
    gt_ptx_symbol *symbol = function->symbol = GT_PTX_NEW(p->pool, gt_ptx_symbol, 1);
    function->is_kernel = gt_ptx_sees(p, ".entry");
    gt_ptx_advance(p);
    if (!function->is_kernel)
        parse_parameters(p, &function->results, &function->result_count);
    *symbol = (gt_ptx_symbol){.kind = GT_PTX_FUNCTION,
                              .module = p->module,
                              .at = p->token.at,
                              .linkage = linkage,
                              .function = function};
    symbol->name = gt_ptx_expect_name(p);
    function->plain_name = gt_ptx_plain_name(p->pool, symbol->name);
    parse_parameters(p, &function->parameters, &function->parameter_count);
    while (parse_tuning(p, function))
        continue;
    if (gt_ptx_accept(p, ";")) {
        symbol->linkage = GT_PTX_EXTERN;
    } else {
        function->text = p->token.text;
        function->text_at = p->token.at;
        gt_ptx_skip_braces(p);
    }
    declare(p, symbol);
}

static void parse_declaration(gt_ptx_parser *p)
{
    gt_ptx_linkage linkage = GT_PTX_INTERNAL;
    if (gt_ptx_accept(p, ".visible"))
        linkage = GT_PTX_VISIBLE;
    else if (gt_ptx_accept(p, ".weak") || gt_ptx_accept(p, ".common"))
        linkage = GT_PTX_WEAK;
    else if (gt_ptx_accept(p, ".extern"))
        linkage = GT_PTX_EXTERN;
    if (gt_ptx_sees(p, ".entry") || gt_ptx_sees(p, ".func")) {
        parse_function(p, linkage);
        return;
    }
    if (!gt_ptx_sees(p, ".global") && !gt_ptx_sees(p, ".const") && !gt_ptx_sees(p, ".shared"))
        gt_ptx_fail_expecting(p, "a function, a variable or a directive");
    gt_ptx_symbol specifiers = gt_ptx_parse_specifiers(p, linkage);
    do
        declare(p, gt_ptx_parse_declarator(p, &specifiers));
    while (gt_ptx_accept(p, ","));
    gt_ptx_expect(p, ";");
}

static uint32_t parse_number(gt_ptx_parser *p)
{
    return (uint32_t)gt_ptx_expect_count(p, INT32_MAX, "this");
}

static void parse_file(gt_ptx_parser *p)
{
    gt_ptx_file *file = GT_PTX_NEW(p->pool, gt_ptx_file, 1);
    gt_ptx_map_set(&p->module->files, p->pool, gt_ptx_number_key(parse_number(p)), file);
    file->path = gt_ptx_expect_string(p);
    if (p->token.kind == GT_PTX_STRING_TOKEN) { /* that was the folder */
        const char *name = gt_ptx_expect_string(p);
        size_t size = strlen(file->path) + strlen(name) + 2;
        char *joined = gt_ptx_pool_take(p->pool, size);
        snprintf(joined, size, "%s/%s", file->path, name);
        file->path = *name == '/' ? name : joined;
    }
    while (gt_ptx_accept(p, ",")) {
        if (gt_ptx_accept(p, "library"))
            file->is_library = true;
        else
            gt_ptx_expect_number(p); /* its time or size */
    }
}

static void parse_frame(gt_ptx_parser *p)
{
    gt_ptx_frame *frame = GT_PTX_NEW(p->pool, gt_ptx_frame, 1);
    gt_ptx_map_set(&p->module->frames, p->pool, gt_ptx_number_key(parse_number(p)), frame);
    frame->function = gt_ptx_expect_string(p);
    frame->call.file = parse_number(p);
    frame->call.line = parse_number(p);
    frame->call.column = parse_number(p);
    frame->call.frame = parse_number(p);
}

static void parse_target(gt_ptx_parser *p)
{
    do {
        const char *name = gt_ptx_expect_name(p);
        if (strncmp(name, "sm_", 3) == 0) {
            p->module->target = name;
            p->module->arch = (int)(strtoul(name + 3, NULL, 10) % 1000);
        }
    } while (gt_ptx_accept(p, ","));
}

static void parse_alias(gt_ptx_parser *p)
{
    gt_ptx_key alias = gt_ptx_name_key(gt_ptx_expect_name(p), 0);
    gt_ptx_expect(p, ",");
    gt_ptx_position at = p->token.at;
    const char *name = gt_ptx_expect_name(p);
    gt_ptx_symbol *declared = gt_ptx_map_find(&p->module->names, alias);
    gt_ptx_symbol *original = gt_ptx_map_find(&p->module->names, gt_ptx_name_key(name, 0));
    if (!declared || !declared->function || !original || !original->function)
        gt_ptx_fail_at(p, at, "an alias needs two functions that have been declared");
    declared->function = original->function;
    declared->linkage = original->linkage;
    gt_ptx_expect(p, ";");
}

static void parse_directive(gt_ptx_parser *p)
{
    gt_ptx_position at = p->token.at;
    if (gt_ptx_accept(p, ".target")) {
        parse_target(p);
    } else if (gt_ptx_accept(p, ".address_size")) {
        if (parse_number(p) != 64)
            gt_ptx_fail_at(p, at, "only 64-bit addresses are supported");
    } else if (gt_ptx_accept(p, ".file")) {
        parse_file(p);
    } else if (gt_ptx_accept(p, ".frame")) {
        parse_frame(p);
    } else if (gt_ptx_accept(p, ".pragma")) {
        parse_pragmas(p);
    } else if (gt_ptx_accept(p, ".alias")) {
        parse_alias(p);
    } else if (gt_ptx_accept(p, ".section")) {
        gt_ptx_advance(p);
        gt_ptx_skip_braces(p);
    } else {
        parse_declaration(p);
    }
}

static bool parse_all(gt_ptx_parser *p, const char *text)
{
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    if (setjmp(p->failure))
        return false;
    const char *start = text + (strncmp(text, byte_order_mark, 3) == 0 ? 3 : 0);
    size_t length = strnlen(start, GT_PTX_MAX_TEXT);
    if (start[length])
        gt_ptx_fail_at(p, (gt_ptx_position){1, 1}, "a module has at most %d MiB of text",
                       GT_PTX_MAX_TEXT >> 20);
    p->module->text = gt_ptx_pool_text(p->pool, start, length);
    gt_ptx_lex_from(p, p->module->text, (gt_ptx_position){1, 1});
    gt_ptx_expect(p, ".version");
    gt_ptx_expect_number(p);
    while (p->token.kind != GT_PTX_END_TOKEN)
        parse_directive(p);
    return true;
}

gt_ptx_module *gt_ptx_parse_module(const char *text, gt_ptx_error *error)
{
    gt_ptx_module *module = gt_sim_alloc(sizeof *module);
    module->target = "";
    gt_ptx_parser p = {.module = module, .pool = &module->pool, .error = error};
    if (parse_all(&p, text))
        return module;
    gt_ptx_module_close(module);
    return NULL;
}

void gt_ptx_module_close(gt_ptx_module *module)
{
    gt_ptx_pool_close(&module->pool);
    free(module);
}
