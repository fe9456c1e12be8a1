# The kernel checks.
x-test: &test {devices: cpu, hide: nvcc, timeout: 5m, tags: [sim, sim-checks]}
# `front_end` reads it: ptx, or the source front end with that host compiler.
x-compilers: &compilers {COMPILER: [ptx, g++, clang++]}

targets:
  checks-name-each-defect-at-its-line:
    <<: *test
    sweep: {COMPILER: [ptx, g++]}
    command: |
      . suites/sim/steps.sh; front_end
      project; cp "$repo"/fixtures/checks/defects/* .
      CXX=$COMPILER exits 1 run ./*.cu --device sim --no-coverage
      while read -r file cause; do
        if [ "$cause" = leak ] || { for_windows && [ "$cause" = uninit-read ]; }; then
          case_is "${file%.cu}" sim passed; at='.findings[0]'
        else
          case_is "${file%.cu}" sim failed "$cause"; at=.
        fi
        equal "$(field "${file%.cu}" sim "$at | .cause + \" \" + .file")" "$cause $file"
        sed -n "$(field "${file%.cu}" sim "$at | .line")p" "$file" | grep -q '// defect' ||
          fail "$file: the line is not a marked one"
      done <causes.tsv
      junit_is_sound

  checks-find-each-planted-fault-and-nothing-else:
    <<: *test
    sweep: *compilers
    command: |
      . suites/sim/steps.sh; front_end
      project; cp "$repo"/fixtures/checks/*.cu "$repo"/fixtures/checks/*.h .
      compile -ccbin "$COMPILER" --sim-checks faults.cu -o faults
      [ "$(./faults | wc -l)" -gt 40 ] || fail "cases are missing"
      for name in $(./faults); do
        ./faults "$name" >/dev/null 2>"$printed" || true
        if for_windows && [ "$name" = moved ]; then # there the copy is found, and not its use
          says "warning: uninit-read"; says "in kernel 'move'"; continue
        fi
        # Windows prints a failed assertion in UTF-16.
        found=$(tr -d '\0' <"$printed" | sed -En 's/^faults.cu:([0-9]+): (error|warning): ([a-z-]+):.*/\1:\3/p' | sort -u)
        equal "$name $found" "$name $(grep -noP "finds: $name \\K[a-z-]+" faults.cu)"
      done
      runs 70 ./faults last_writer; cp "$printed" first
      runs 70 ./faults last_writer; cmp first "$printed" || fail "a second run said something else"
      GPUTEST_SIM_CHECKS=all=warn runs 0 ./faults last_writer; says "warning: global-race"
      GPUTEST_SIM_CHECKS=race=off runs 70 ./faults last_writer; says "GPUTEST_SIM_CHECKS is 'race=off'"

  checks-follow-order-and-values-in-ptx:
    <<: *test
    sweep: {PROGRAM: [order, values, async]}
    command: |
      . suites/sim/steps.sh; COMPILER=ptx; front_end
      project; cp "$repo"/fixtures/checks/*.cu "$repo"/fixtures/checks/*.h .
      compile --sim-checks "$PROGRAM.cu" -o cases
      [ "$(./cases | wc -l)" -gt 12 ] || fail "cases are missing"
      for name in $(./cases); do
        ./cases "$name" >/dev/null 2>"$printed" || true
        found=$(sed -En 's/^[a-z]+.cu:([0-9]+): (error|warning): ([a-z-]+):.*/\1:\2: \3/p' "$printed" | sort -u)
        wanted=$(grep -noP "(finds|warns): $name [a-z-]+" "$PROGRAM.cu" | sed "s/finds: $name/error:/; s/warns: $name/warning:/")
        equal "$name $found" "$name $wanted"
      done
      [ "$PROGRAM" != values ] || { runs 70 ./cases wild; says "since an index has overflowed 32 bits"; }
      [ "$PROGRAM" = order ] || exit 0
      runs 70 ./cases deep
      says "in 'element', called at order.cu:$(line_of order.cu '// calls element')"
      says "in 'neighbour', called at order.cu:$(line_of order.cu '// calls neighbour')"
      GPUTEST_SIM_THREADS=1 runs 70 ./cases late_race; cp "$printed" first
      for threads in 2 7; do
        GPUTEST_SIM_THREADS=$threads runs 70 ./cases late_race
        cmp first "$printed" || fail "$threads threads said something else"
      done

  checks-pass-sound-idioms:
    <<: *test
    sweep: *compilers
    command: |
      . suites/sim/steps.sh; front_end
      project
      compile -ccbin "$COMPILER" --sim-checks "$repo/fixtures/checks/idioms.cu" -lcublas -o idioms
      [ "$(./idioms | wc -l)" -gt 15 ] || fail "cases are missing"
      for name in $(./idioms); do
        runs 0 ./idioms "$name"
        # There a copy of unwritten bytes gets a warning, which must say that it may be none.
        if for_windows && grep -q "warning: uninit-read" "$printed"; then
          says "no defect if the value is only copied"
          GPUTEST_SIM_CHECKS=uninit-read=fail runs 70 ./idioms "$name"
          GPUTEST_SIM_CHECKS=uninit-read=off runs 0 ./idioms "$name"
        fi
        equal "$name$(cat "$printed")" "$name"
      done

  checks-pass-what-a-gpu-ran:
    <<: *test
    sweep: {SOURCE: ../../fixtures/sim/correct/*.cu}
    args: [$SOURCE]
    command: [sh, -c, '. suites/sim/steps.sh; behaves "correct/$(basename "$0" .cu)" --sim-checks']

  a-finding-fails-just-its-case:
    <<: *test
    command: |
      . suites/sim/steps.sh
      project; cp "$repo"/fixtures/checks/project/* .
      for fork in yes no; do
        CK_FORK=$fork exits 1 run
        case_is suite/core/overruns sim failed global-oob
        case_has suite/core/overruns sim line "$(line_of kernels.cu '// overruns')"
        case_has suite/core/overruns sim message "allocated at kernels.cu:$(line_of kernels.cu '// allocates')"
        case_has suite/core/overruns sim message "block (0,0,0), thread (8,0,0)"
        case_has suite/core/overruns sim message "and 3 more like it"
        case_is suite/core/races sim failed global-race
        case_is suite/core/never_launches sim failed unchecked-launch
        case_has suite/core/never_launches sim line "$(line_of kernels.cu '// is too large')"
        case_is suite/core/leaks sim passed
        case_has suite/core/leaks sim 'findings[0].message' "400 bytes"
        case_is suite/core/is_sound sim passed
        results '[.cases[] | select(.target == "suite") | .findings | length] == [1, 1, 1, 1, 0]'
      done
      junit_is_sound; grep -q "races with another thread" "$reports/junit.xml"
      equal "$(hits kernels.cu '// races')" 4

  checks-can-be-turned-down:
    <<: *test
    command: |
      . suites/sim/steps.sh
      project; cp "$repo"/fixtures/checks/project/* .
      with() { sed "s|devices: sim}|devices: sim, sim: $1}|" "$repo/fixtures/checks/project/gputest.yaml" >gputest.yaml; }
      with "{checks: {global-oob: warn, unchecked-launch: off, leak: fail}}"; exits 1 run
      case_is suite/core/overruns sim passed; case_has suite/core/overruns sim 'findings[0].severity' warning
      case_is suite/core/never_launches sim passed; case_is suite/core/races sim failed global-race
      case_is suite/core/leaks sim failed leak; case_is suite/core/is_sound sim passed
      line=$(line_of kernels.cu '// races')
      with "{accept: [{cause: global-race, at: 'kernels.cu:$line'}, {cause: global-oob, at: 'kernels.cu:$line'}]}"
      exits 1 run; case_is suite/core/races sim passed; case_is suite/core/overruns sim failed global-oob
      with "{checks: {leak: fail}, budget: 10}"; exits 3 run suite/core/is_sound
      case_is suite/core/is_sound sim skipped sim-too-slow
      with "{checks: false}"; exits 0 run; results '[.cases[].findings[]] == []'
      with "{checks: {global-rase: off}}"; exits 2 run; says "did you mean 'global-race'?"
      with "{accept: {cause: leak, at: 'gone.cu:3'}}"; exits 2 run; says "file 'gone.cu' does not exist"

  checks-admit-what-they-cannot-see:
    <<: *test
    command: |
      . suites/sim/steps.sh; COMPILER=g++; front_end
      project; cp "$repo"/fixtures/checks/*.cu "$repo"/fixtures/checks/*.h .
      echo '__global__ void other() {}' >other.cu; compile -c other.cu -o other.o
      compile --sim-checks faults.cu other.o -o faults
      runs 70 ./faults before_start; says "compiled without --sim-checks"; says global-oob
      never_says "debugging information"
      compile --sim-checks faults.cu -Xlinker -s -o stripped
      runs 70 ./stripped before_start; says "has lost its debugging information"; says global-oob
      runs 1 gputest-nvcc --sim-checks -Xcompiler -fsanitize=address -c other.cu; says "cannot be combined"

  checks-find-the-defects-modelled-on-bug-reports:
    <<: *test
    env: {GPUTEST_SIM_GPUS: "2"}
    command: |
      . suites/sim/steps.sh
      [ -d "${REPORTED_DEFECTS:-}" ] || skip "REPORTED_DEFECTS names no folder of programs"
      needs_ptx; project; cp "$REPORTED_DEFECTS"/* .
      echo 'targets: {t: {sources: $FILE, sweep: {FILE: "*.cu"}, devices: sim, gpus: 2, libs: cublas}}' >gputest.yaml
      exits 1 run --no-coverage
      results '[.cases[] | select(.name | endswith(".ok.cu"))] | length > 0 and all(.status == "passed" and .findings == [])'
      tail -n +2 expected.tsv | while read -r name outcome _; do
        marked=$(grep -n '// defect' "$name.bug.cu" | cut -d: -f1 | paste -sd,)
        found="[.findings[] | select(.line | IN($marked))]"
        case $outcome in
        error) holds=".status == \"failed\" and any(${found}[]; .severity == \"error\")" ;;
        warning) holds="$found != []" ;;
        fails) holds='.status == "failed"' ;;
        esac
        equal "$name $(field "t/FILE=$name.bug.cu" sim "$holds")" "$name true"
      done
