set(numerics buffer.c compare.c message.c npy.c number.c pattern.c random.c tolerance.c)
gt_support_library(gputest_harness ${numerics} case.c contents.c files.c launch.c main.c memory.c
  places.c sweep.c values.c PRIVATE gt_record gt_record_cases)
# A seed must give the same numbers on every processor.
target_compile_options(gputest_harness PRIVATE -ffp-contract=off)
gt_support_files(harness gputest_harness.h gputest_harness.cuh gputest_elements.cuh
  gputest_expressions.cuh gputest_signature.cuh)
gt_support_files(harness/protocol ${PROJECT_SOURCE_DIR}/support/protocol/gputest_specials.h)
gt_unit_test(harness compare_test.c npy_test.c number_test.c random_test.c ${numerics} PRIVATE gputest_harness_headers gt_record_headers m)
gt_fuzzer(npy npy_fuzz.c npy.c number.c PRIVATE gputest_harness_headers gt_record_headers m)
