#include "line_table.h"

#include "testing/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    gt_sim_line_table table = {{data, size}, {data, size}, {data, size}, NULL, 0};
    char path[64];
    gt_sim_line_table_open(&table);
    for (uint64_t address = 0; address < 64; address += 7)
        gt_sim_line_table_find(&table, address, path, sizeof path);
    gt_sim_line_table_close(&table);
    return 0;
}
