/* The names and texts of error codes. */
#include "cuda_runtime_api.h"

typedef struct {
    cudaError_t code;
    const char *name, *text;
} error_entry;

static const error_entry *find(cudaError_t code)
{
#define ENTRY(name, number, text) {name, #name, text},
    static const error_entry entries[] = {GT_SIM_ERRORS(ENTRY)};
    static const error_entry unknown = {cudaErrorUnknown, "unrecognized error code",
                                        "unrecognized error code"};
    for (size_t i = 0; i < sizeof entries / sizeof entries[0]; i++) {
        if (entries[i].code == code)
            return &entries[i];
    }
    return &unknown;
}

const char *cudaGetErrorName(cudaError_t error)
{
    return find(error)->name;
}

const char *cudaGetErrorString(cudaError_t error)
{
    return find(error)->text;
}
