gt_library(gt_base arena.c buffer.c error.c list.c map.c memory.c path.c path_${GT_SYSTEM}.c text.c
  tokens.c units.c utf8.c version.c
  $<IF:$<PLATFORM_ID:Linux>,bytes_gnu.c,bytes_portable.c>)
gt_unit_test(base map_test.c path_test.c text_test.c tokens_test.c units_test.c utf8_test.c version_test.c
  POSIX text_posix_test.c PRIVATE PkgConfig::jansson)
gt_fuzzer(text text_fuzz.c)
gt_fuzzer(tokens tokens_fuzz.c PRIVATE gt_base)
