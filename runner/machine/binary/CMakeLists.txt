gt_library(gt_binary archive.c binary.c coff.c elf.c fatbin.c fit.c ptx.c span.c unpack.c
  PUBLIC gt_results PRIVATE gt_platform PkgConfig::uv)
gt_unit_test(inspect inspect_test.c PRIVATE gt_binary)
gt_fuzzer(binary binary_fuzz.c PRIVATE gt_binary)
