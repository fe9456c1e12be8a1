# gputest inspect, and its use in a run.
x-test: &test {devices: cpu, hide: nvcc, timeout: 3m, tags: [causes, inspect]}

targets:
  inspect-reads-elf-files-archives-and-folders:
    <<: *test
    command: |
      . suites/e2e/gpu_steps.sh
      project; mkdir out; echo 'int main(void) { return 0; }' >main.c; echo notes >out/notes.txt
      fatbin k90.o; fatbin a-member-with-a-long-name.o -DARCH=80; fatbin ptx.o -DARCH=80 -DPTX
      fatbin link.o -DARCH=75 -DEMPTY
      cc main.c link.o k90.o -o out/app; cc main.c -o out/plain; cc -shared ptx.o -o out/libjit.so.1
      ln -s libjit.so.1 out/libjit.so; ln -s . out/loop
      exits 0 inspect --json out
      json '[.files[] | [.path, .sass, .ptx]] ==
        [["out/app", ["sm_90"], []], ["out/libjit.so", [], ["compute_80"]], ["out/plain", [], []]]'
      exits 0 inspect out --arch sm_90; says "out/plain: no GPU code"; says "compiled for that GPU at load time (JIT)"
      exits 1 inspect out/app --arch sm_75; says "holds only sm_90, which does not run on sm_75"
      exits 1 inspect out/plain --arch sm_90; says "There is no kernel"
      ar rc both.a k90.o a-member-with-a-long-name.o main.c; ar rcT thin.a k90.o a-member-with-a-long-name.o
      for archive in both.a thin.a; do
        exits 1 inspect $archive --arch 9.0; says "only sm_80 for scale in a-member-with-a-long-name.o"
      done
      for file in out/app both.a; do
        for size in 30 1000 $(($(wc -c <$file) - 9)); do
          head -c $size $file >cut; exits 2 inspect cut; says "is truncated"
        done
      done
      exits 2 inspect main.c k90.o; says "main.c is not an ELF or PE file"; says "k90.o: sm_90"
      exits 2 inspect absent; says "No such file"
      mkfifo pipe; exits 2 inspect pipe; says "is not a regular file"

  inspect-reads-windows-files:
    <<: *test
    command: |
      . suites/e2e/gpu_steps.sh
      objcopy --info | grep -qx pe-bigobj-x86-64 || skip "this binutils writes no Windows files"
      project; fatbin k.o -DARCH=86 -fno-ident
      objcopy -O pe-x86-64 k.o k.obj; objcopy -O pe-bigobj-x86-64 k.o big.obj; ar rc k.lib k.obj
      ld -m i386pep --shared -e 0 --disable-long-section-names k.obj -o k.dll
      exits 0 inspect --json k.obj big.obj k.lib k.dll; json '[.files[].sass] == [range(4) | ["sm_86"]]'
      for size in 100 600 1030; do head -c $size k.dll >cut.dll; exits 2 inspect cut.dll; says "is truncated"; done

  inspect-agrees-with-nvcc:
    <<: *test
    hide: []
    command: |
      . suites/e2e/gpu_steps.sh
      nvcc --list-gpu-code 2>/dev/null | grep -qx sm_90 || skip "no nvcc that knows sm_90"
      project; echo '__global__ void k(int *p) { *p = 1; } int main() { k<<<1, 1>>>(0); }' >k.cu
      nvcc -arch=sm_90 -Xfatbin -compress-all -c k.cu; nvcc k.o -o app
      exits 0 inspect --json app --arch sm_90
      json '.files == [{path: "app", sass: ["sm_90"], ptx: ["compute_90"], runs: true}]'
      exits 0 inspect app --arch sm_120; exits 1 inspect app --arch sm_75

  a-run-refuses-a-program-without-code-for-its-gpu:
    <<: *test
    command: |
      . suites/e2e/gpu_steps.sh
      project; driver 80,90; toolchain sim-nvcc
      echo 'int main(void) { return 0; }' >main.c; fatbin k90.o; fatbin link.o -DARCH=75 -DEMPTY
      fatbin ptx.o -DARCH=80 -DPTX; cc main.c link.o k90.o -o app; cc main.c ptx.o -o jit
      cat >gputest.yaml <<'END'
      checks: {}
      x-on-gpu: &gpu {devices: cuda}
      targets:
        built: {<<: *gpu, sources: main.c, libs: ./k90.o}
        listed: {<<: *gpu, command: [./app, --all]}
        in-shell: {<<: *gpu, command: '"./app" --all >/dev/null'}
        unchecked: {<<: *gpu, command: ./app, env: {GPUTEST_ARCH_CHECK: "off"}}
        jit: {<<: *gpu, command: ./jit}
      END
      exits 1 run --no-coverage; says "app holds only sm_90, which does not run on sm_80"
      for target in built listed in-shell; do
        case_is $target cuda:0 error arch-not-in-binary; case_is $target cuda:1 passed
      done
      case_is unchecked cuda:0 passed; case_is jit cuda:1 passed
      STAND_IN_VERSION=12080 exits 1 run jit; case_is jit cuda:1 error ptx-too-new
