#include "programs.h"

#include "compile.h"
#include "driver/images.h"
#include "nvrtc_handlers.h"
#include "runtime/handles.h"

struct _nvrtcProgram { /* NOLINT(bugprone-reserved-identifier): the tag is part of the API */
    gt_ptx_pool pool;
    gt_rtc_source source;
    gt_rtc_options options;
    gt_rtc_compiled compiled; /* its log is NULL until it has been tried */
};

static gt_sim_handle_kind program_kind = {.size = sizeof(struct _nvrtcProgram)};

gt_cu_status gt_cu_check_program(const char *name, nvrtcProgram program)
{
    GT_CU_REQUIRE(gt_sim_handle_is_open(&program_kind, program), NVRTC_ERROR_INVALID_PROGRAM,
                  "%s is %p, which is not a program, or has been destroyed", name, (void *)program);
    return NVRTC_SUCCESS;
}

gt_cu_status gt_rtc_get_num_supported_archs(int *count)
{
    for (*count = 0; gt_rtc_archs[*count];)
        ++*count;
    return NVRTC_SUCCESS;
}

gt_cu_status gt_rtc_get_supported_archs(int *archs)
{
    for (int i = 0; gt_rtc_archs[i]; i++)
        archs[i] = gt_rtc_archs[i];
    return NVRTC_SUCCESS;
}

static const char *keep(nvrtcProgram program, const char *text)
{
    return gt_ptx_pool_text(&program->pool, text, strlen(text));
}

gt_cu_status gt_rtc_create_program(nvrtcProgram *program, const char *source, const char *name,
                                   int header_count, const char *const *headers,
                                   const char *const *header_names)
{
    GT_CU_REQUIRE(header_count >= 0, NVRTC_ERROR_INVALID_INPUT, "it has %d headers", header_count);
    for (int i = 0; i < header_count; i++)
        GT_CU_REQUIRE(headers && header_names && headers[i] && header_names[i],
                      NVRTC_ERROR_INVALID_INPUT, "header %d or its name is NULL", i);
    nvrtcProgram p = *program = gt_sim_handle_open(&program_kind);
    p->source.name = keep(p, name && *name ? name : "default_program");
    p->source.text = keep(p, source);
    for (int i = 0; i < header_count; i++) {
        gt_rtc_strings_add(&p->pool, &p->source.headers, keep(p, headers[i]));
        gt_rtc_strings_add(&p->pool, &p->source.header_names, keep(p, header_names[i]));
    }
    return NVRTC_SUCCESS;
}

gt_cu_status gt_rtc_destroy_program(nvrtcProgram *program)
{
    GT_CU_TRY(gt_cu_check_program("*program", program ? *program : NULL));
    gt_ptx_pool_close(&(*program)->pool);
    gt_sim_handle_close(&program_kind, *program);
    *program = NULL;
    return NVRTC_SUCCESS;
}

gt_cu_status gt_rtc_add_name_expression(nvrtcProgram program, const char *expression)
{
    GT_CU_REQUIRE(!program->compiled.ptx, NVRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION,
                  "the program has been compiled already");
    gt_rtc_strings_add(&program->pool, &program->source.expressions, keep(program, expression));
    return NVRTC_SUCCESS;
}

gt_cu_status gt_rtc_compile_program(nvrtcProgram program, int option_count,
                                    const char *const *options)
{
    GT_CU_REQUIRE(option_count == 0 || (option_count > 0 && options), NVRTC_ERROR_INVALID_INPUT,
                  "its options are NULL, or their count is negative");
    const char *problem =
        gt_rtc_options_parse(&program->pool, option_count, options, &program->options);
    if (problem) {
        program->compiled = (gt_rtc_compiled){
            .log = gt_ptx_pool_format(&program->pool, "nvrtc: error: %s\n", problem)};
        return NVRTC_ERROR_INVALID_OPTION;
    }
    program->compiled = gt_rtc_compile(&program->pool, &program->source, &program->options);
    return program->compiled.ptx ? NVRTC_SUCCESS : NVRTC_ERROR_COMPILATION;
}

gt_cu_status gt_rtc_get_lowered_name(nvrtcProgram program, const char *expression,
                                     const char **name)
{
    GT_CU_REQUIRE(program->compiled.ptx, NVRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION,
                  "the program has not been compiled");
    *name = NULL;
    for (size_t i = 0; !*name && i < program->compiled.lowered_names.count; i++) {
        if (strcmp(program->source.expressions.items[i], expression) == 0)
            *name = program->compiled.lowered_names.items[i];
    }
    GT_CU_REQUIRE(*name, NVRTC_ERROR_NAME_EXPRESSION_NOT_VALID,
                  "'%s' was not added, or names no kernel or variable", expression);
    return NVRTC_SUCCESS;
}

gt_cu_status gt_rtc_output(nvrtcProgram program, gt_rtc_product product, char *text, size_t *size)
{
    const gt_rtc_options *options = &program->options;
    const char *output = product == GT_RTC_LOG ? program->compiled.log : program->compiled.ptx;
    if (product <= GT_RTC_PTX)
        return gt_cu_give_text(output ? output : "", text, size);
    bool is_made = product == GT_RTC_LTO_IR ? options->is_for_lto
                                            : options->is_for_real_arch && !options->is_for_lto;
    if (output && is_made)
        return gt_cu_give_text(output, text, size);
    if (size)
        *size = 0;
    return NVRTC_SUCCESS;
}
