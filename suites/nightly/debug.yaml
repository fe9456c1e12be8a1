# `gputest debug`, beyond suites/sim/debug.yaml.
targets:
  debug-stops-at-each-kind-of-finding:
    devices: cpu
    timeout: 4m
    tags: [nightly, sim, debug]
    hide: nvcc
    command: |
      . suites/sim/debug_steps.sh
      gputest debug fill --print >start.sh; echo 'print at' | runs 0 sh start.sh; says '$1 = 40'
      debugs collide 'print mine'; says '$1 = 101'
      debugs read_unset 'print from'; says '$1 = 2'
      debugs insist 'print twice'; says '$1 = 6'
      debugs diverge 'print limit'; says '$1 = 42'
      debugs script 'print at'; says '$1 = 40'
      debugs suite 'print at'; says "debugging suite/extra=0"; says '$1 = 8'
      exits 2 debug '*' --print

  debug-opens-a-case-of-a-framework:
    devices: cpu
    timeout: 4m
    tags: [nightly, sim, debug]
    hide: nvcc
    command: |
      . suites/sim/debug_steps.sh
      pkg-config --exists gtest_main || skip "GoogleTest is not installed"
      /usr/bin/python3 -c 'import pytest' || skip "pytest is not installed"
      printf '#include <gtest/gtest.h>\nTEST(A, Fails)\n{\n    int got = 3;\n    EXPECT_EQ(got, 4);\n}\n' >a.cpp
      printf 'import os, subprocess\ndef test_fill():\n    subprocess.run([os.environ["GPUTEST_BUILD"] + "/py", "fill"])\n' >test_a.py
      cat >gputest.yaml <<'END'
      targets:
        g: {sources: a.cpp, framework: gtest, devices: cpu}
        py: {sources: kernels.cu, command: [/usr/bin/python3, -m, pytest], framework: pytest, devices: sim, env: {COUNT: 40}}
      END
      debugs g 'print got'; says '$1 = 3'
      debugs py 'print at'; says '$1 = 40'
