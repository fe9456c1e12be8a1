#include "images.h"

#include "builtins/builtins.h"
#include "files.h"
#include "host/modules.h"
#include "syntax/parse.h"

#include <elf.h>
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>

#define SEPARATOR "\n// gputest: the next linked module\n"
#define RELOCATABLE ".pragma \"gputest relocatable\""

/* What a compiler embeds in host code, and programs pass to cuModuleLoadFatBinary. */
#define WRAPPER_MAGIC "\xb1\x43\x62\x46"
typedef struct {
    int magic, version;
    const char *data;
} wrapper;

GT_SIM_PRINTF(3, 4)
static gt_cu_status fail(gt_cu_image *image, gt_cu_status status, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    vsnprintf(image->error, sizeof image->error, format, args);
    va_end(args);
    return status;
}

gt_cu_status gt_cu_image_fail_at(gt_cu_image *image, const gt_cu_part *part,
                                 const gt_ptx_error *error)
{
    return fail(image, CUDA_ERROR_INVALID_PTX, "%s:%u:%u: %s", part->name ? part->name : "<PTX>",
                error->at.line, error->at.column, error->message);
}

static gt_cu_status add_module(gt_cu_image *image, const char *start, size_t length,
                               const char *name)
{
    gt_cu_part part = {gt_ptx_pool_text(&image->pool, start, length),
                       .name = name ? gt_ptx_pool_text(&image->pool, name, strlen(name)) : NULL};
    const char *refusal = gt_ptx_refusal(part.text);
    if (refusal)
        gt_cu_lacks(refusal);
    if (!strstr(part.text, ".version"))
        return fail(image, CUDA_ERROR_INVALID_IMAGE, "%s is not PTX, a cubin or a fatbin",
                    name ? name : "the image");
    gt_ptx_error error;
    part.module = gt_ptx_parse_module(part.text, &error);
    if (!part.module)
        return gt_cu_image_fail_at(image, &part, &error);
    *GT_PTX_PUSH(&image->pool, image->parts, image->count) = part;
    return CUDA_SUCCESS;
}

static bool starts_with(const char *data, size_t size, const char *prefix)
{
    return size >= strlen(prefix) && strncmp(data, prefix, strlen(prefix)) == 0;
}

static bool is_host_code(const char *data, size_t size)
{
    enum { EM_OF_CUBINS = 190 };
    Elf64_Ehdr header;
    if (size == SIZE_MAX)
        return false;
    if (size < sizeof header || !starts_with(data, size, ELFMAG))
        return starts_with(data, size, "!<arch>\n");
    memcpy(&header, data, sizeof header);
    return header.e_machine != EM_OF_CUBINS;
}

/* In an object file or an archive, each module of ours is a string that starts with comments. */
static gt_cu_status add_host_code(gt_cu_image *image, const char *data, size_t size,
                                  const char *name)
{
    const char *end = data + size;
    if (memmem(data, size, "\x50\xed\x55\xba\x01", 5))
        gt_cu_lacks(gt_ptx_refusal("\x50\xed\x55\xba"));
    for (const char *at = data; (at = memmem(at, (size_t)(end - at), "\n.version ", 10));) {
        size_t length = strnlen(at, (size_t)(end - at));
        if (memmem(at, length, RELOCATABLE, strlen(RELOCATABLE)))
            GT_CU_TRY(add_module(image, at, length, name));
        at += length;
    }
    return CUDA_SUCCESS;
}

gt_cu_status gt_cu_image_add(gt_cu_image *image, const void *data, size_t size, const char *name)
{
    const char *text = data;
    if (size == SIZE_MAX && starts_with(text, size, WRAPPER_MAGIC))
        text = ((const wrapper *)data)->data;
    if (is_host_code(text, size))
        return add_host_code(image, text, size, name);
    const char *end = text + (size == SIZE_MAX ? strlen(text) : strnlen(text, size));
    for (;;) {
        const char *next = memmem(text, (size_t)(end - text), SEPARATOR, strlen(SEPARATOR));
        GT_CU_TRY(add_module(image, text, (size_t)((next ? next : end) - text), name));
        if (!next)
            return CUDA_SUCCESS;
        text = next + strlen(SEPARATOR);
    }
}

gt_cu_status gt_cu_image_add_file(gt_cu_image *image, const char *path)
{
    size_t size, first = image->count;
    const char *bytes = gt_cu_read_file(&image->pool, path, &size);
    if (!bytes)
        return fail(image, CUDA_ERROR_FILE_NOT_FOUND, "%s: %s", path, strerror(errno));
    GT_CU_TRY(gt_cu_image_add(image, bytes, size, path));
    if (image->count == first + 1 && !is_host_code(bytes, size)) {
        gt_ptx_module *module = image->parts[first].module;
        module->path = gt_ptx_pool_text(&module->pool, path, strlen(path));
    }
    return CUDA_SUCCESS;
}

static gt_cu_status fail_about(gt_cu_image *image, const gt_cu_part *part,
                               const gt_ptx_symbol *symbol, const char *problem)
{
    gt_ptx_error error = {.at = symbol->at};
    snprintf(error.message, sizeof error.message, "'%s' %s", symbol->name, problem);
    return gt_cu_image_fail_at(image, part, &error);
}

/* Names that a GPU's toolkit would supply are sim-unsupported when they are reached. */
static bool needs_definition(const gt_cu_part *part, const gt_ptx_symbol *symbol)
{
    const char *name = symbol->name;
    if (symbol->linkage != GT_PTX_EXTERN || symbol->space == GT_PTX_SHARED ||
        gt_ptx_builtin_find(name) || strncmp(name, "__", 2) == 0 || strncmp(name, "cuda", 4) == 0)
        return false;
    const char *declaration = strstr(part->text, name);
    return declaration && strstr(declaration + 1, name);
}

static gt_cu_status offer_names(gt_cu_image *image, const gt_cu_part *part, gt_ptx_map *offered)
{
    for (size_t i = 0; i < part->module->symbol_count; i++) {
        gt_ptx_symbol *symbol = part->module->symbols[i];
        gt_ptx_key key = gt_ptx_name_key(symbol->name, symbol->kind);
        const gt_ptx_symbol *known = gt_ptx_map_find(offered, key);
        if (symbol->linkage == GT_PTX_VISIBLE && known && known->linkage == GT_PTX_VISIBLE)
            return fail_about(image, part, symbol, "is defined in two modules");
        if (symbol->linkage == GT_PTX_VISIBLE || (symbol->linkage == GT_PTX_WEAK && !known))
            gt_ptx_map_set(offered, &image->pool, key, symbol);
    }
    return CUDA_SUCCESS;
}

static gt_cu_status check_part(gt_cu_image *image, const gt_cu_part *part,
                               const gt_ptx_map *offered)
{
    int arch = gt_sim_settings_get()->arch;
    if (arch && part->module->arch > arch)
        return fail(image, CUDA_ERROR_NO_BINARY_FOR_GPU, "the code is for %s, and the GPU is sm_%d",
                    part->module->target, arch);
    for (size_t i = 0; i < part->module->symbol_count; i++) {
        gt_ptx_symbol *symbol = part->module->symbols[i];
        gt_ptx_error error;
        if (!gt_ptx_map_find(offered, gt_ptx_name_key(symbol->name, symbol->kind)) &&
            needs_definition(part, symbol))
            return fail_about(image, part, symbol, "is used, but no module defines it");
        if (symbol->function && symbol->function->text &&
            !gt_ptx_parse_body(symbol->function, &error))
            return gt_cu_image_fail_at(image, part, &error);
    }
    return CUDA_SUCCESS;
}

gt_cu_status gt_cu_image_link(gt_cu_image *image)
{
    gt_ptx_map offered = {0};
    if (!image->count)
        return fail(image, CUDA_ERROR_NO_BINARY_FOR_GPU, "there is no device code");
    for (size_t i = 0; i < image->count; i++)
        GT_CU_TRY(offer_names(image, &image->parts[i], &offered));
    for (size_t i = 0; i < image->count; i++)
        GT_CU_TRY(check_part(image, &image->parts[i], &offered));
    return CUDA_SUCCESS;
}

const char *gt_cu_image_text(gt_cu_image *image)
{
    size_t size = 1;
    for (size_t i = 0; i < image->count; i++)
        size += strlen(SEPARATOR) + strlen(image->parts[i].text);
    char *text = gt_ptx_pool_take(&image->pool, size), *end = text;
    for (size_t i = 0; i < image->count; i++)
        end = stpcpy(stpcpy(end, i ? SEPARATOR : ""), image->parts[i].text);
    return text;
}

void gt_cu_image_close(gt_cu_image *image)
{
    for (size_t i = 0; i < image->count; i++) {
        if (image->parts[i].module)
            gt_ptx_module_close(image->parts[i].module);
    }
    gt_ptx_pool_close(&image->pool);
}

gt_cu_status gt_cu_give_text(const char *text, void *to, size_t *size)
{
    if (to)
        memcpy(to, text, strlen(text) + 1);
    if (size)
        *size = strlen(text) + 1;
    return 0;
}
