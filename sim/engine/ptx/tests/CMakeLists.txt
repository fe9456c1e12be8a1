list(TRANSFORM uses APPEND _headers OUTPUT_VARIABLE headers)
set(engine gt_sim_static ${headers} gt_sim_headers gt_record_headers Threads::Threads m)

file(GLOB tests CONFIGURE_DEPENDS *_test.c)
gt_unit_test(ptx harness.c ${tests} PRIVATE ${engine})
if(GPUTEST_TESTS AND processor STREQUAL x86_64)
  foreach(set avx2 baseline)
    add_test(NAME ptx_${set} COMMAND ptx_test)
    set_tests_properties(ptx_${set} PROPERTIES ENVIRONMENT GPUTEST_SIM_VECTORS=${set})
  endforeach()
endif()

# The runtime is never built with sanitizers, so the fuzzer has its own copy of what reads PTX.
if(GPUTEST_FUZZ)
  file(GLOB_RECURSE decoder ../containers/*.c ../syntax/*.c ../code/*.c ../lower/*.c
    ../instructions/*.c ../compile/*.c)
  list(FILTER decoder EXCLUDE REGEX _test\\.c$)
endif()
gt_fuzzer(ptx decoder_fuzz.c ${decoder} PRIVATE ${engine})
