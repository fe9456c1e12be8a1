# --changed, --since and --staged, the hook, and the coverage of changed lines.
x-test: &test {devices: cpu, hide: nvcc, timeout: 3m, tags: git}

targets:
  changes-pick-what-they-can-affect:
    <<: *test
    command: |
      . suites/e2e/git_steps.sh
      project changes; repository
      picks "" --changed
      edit_picks README.md ""
      edit_picks include/start.h sum; says "include/start.h changed, and include/sum.h includes it"
      edit_picks src/twice_reference.c twice
      edit_picks data/verdict script
      edit_picks tools/check.sh script
      edit_picks tools/rows.sh user; says "its fixture 'table' uses it"
      edit_picks answer.txt "reader user"; says "a string in src/reader.c names it"
      edit_picks data/scratch user; says "no target accounts for"
      edit_picks src/sum_more.c sum
      edit_picks more/kernels.yaml "reader script sum twice user"
      rm more/kernels.yaml; touch more/empty.yaml; git add more/empty.yaml; git commit -qm empty
      picks "reader script sum user" --changed; git checkout -q more
      echo 'targets: {any: {command: "true"}}' >more/empty.yaml; commit any
      edit_picks README.md any
      echo >>include/sum.h; exits 0 list --changed; says "why: include/sum.h changed"
      exits 0 run --changed 'reader/*'; says "no selected target is affected"

  a-named-file-is-followed-whatever-its-kind-and-through-links:
    <<: *test
    command: |
      . suites/e2e/git_steps.sh
      project; mkdir data store other tables cases
      for file in data/k.cuh data/x.md store/a store/b store/c.bin other/a tables/t.md cases/one.md blob.bin; do echo 0 >$file; done
      echo '#include "k.cuh"' >data/k.cu
      ln -s ../hop data/chain.txt; ln -s store/a hop; ln -s store shelf; ln -s ../store/b cases/two.txt
      ln -s store/c.bin local.bin; echo local.bin >.gitignore; ln -s . self; ln -s loop loop
      opens() { printf 'const char *name = %s;\nint main(void) { return 0; }\n' "$2" >"$1.c"; }
      opens nvrtc '"data/k.cu"'; opens prose '"data/x.md"'; opens chain '"data/chain.txt"'; opens folder '"shelf/%s"'
      opens ignored '"local.bin"'; opens incbin '".incbin \"blob.bin\""'; opens define DIR
      cat >gputest.yaml <<'END'
      targets:
        nvrtc: {sources: nvrtc.c}
        prose: {sources: prose.c}
        chain: {sources: chain.c}
        folder: {sources: folder.c}
        ignored: {sources: ignored.c}
        incbin: {sources: incbin.c}
        define: {sources: define.c, defines: 'DIR="tables"'}
        glob: {command: "true", inputs: cases/*.txt}
        args: {sources: define.c, defines: DIR=0, args: cases}
      END
      repository; exits 0 run --no-coverage --device cpu
      edit_picks data/k.cu nvrtc; edit_picks data/k.cuh nvrtc; edit_picks data/x.md prose
      edit_picks blob.bin incbin; edit_picks tables/t.md define; edit_picks cases/one.md args
      edit_picks store/a "chain folder"; says "store/a (linked as data/chain.txt) changed"
      edit_picks store/b "args folder glob"; edit_picks store/c.bin "folder ignored"; edit_picks other/a ""
      ln -sf other/a hop; picks chain --changed; git add -A; picks chain --staged; git reset -q --hard
      rm store/b; picks "args folder glob" --changed

  a-worktree-with-relative-paths-works:
    <<: *test
    command: |
      . suites/e2e/git_steps.sh
      project changes pair/main; repository
      # Before 2.48, git has no such option, and refuses what it writes.
      git worktree add -q --relative-paths ../other 2>/dev/null || {
        git worktree add -q ../other
        echo 'gitdir: ../main/.git/worktrees/other' >../other/.git; echo ../../../../other/.git >.git/worktrees/other/gitdir
        git config core.repositoryformatversion 1; git config extensions.relativeWorktrees true
      }
      cd ../..; mv pair moved
      for tree in main other; do
        cd "$GPUTEST_TMP/moved/$tree"; picks "" --changed; picks "" --staged
        echo no >data/verdict; exits 1 run --changed; results '.git.dirty and (.git.commit | length) == 40'
      done

  the-compiler-knows-the-headers-while-its-word-is-current:
    <<: *test
    command: |
      . suites/e2e/git_steps.sh
      project changes; sed -i '/^  user/d' gputest.yaml; repository
      edit_picks include/rare.h sum
      exits 0 run --no-coverage sum; exits 0 run --no-coverage reader
      edit_picks include/rare.h ""
      edit_picks src/start.h ""
      echo >src/sum_gone.c; commit more; rm src/sum_gone.c; picks sum --changed; commit less
      sed -i 's/ifdef RARE/if 1/' src/sum.c; commit "never built"
      edit_picks include/rare.h sum
      sed -i 's/START 0/START 1/' include/start.h
      exits 1 run --changed --no-coverage; results '[.cases[].target] == ["sum"] and .git.dirty'
      git checkout -q .
      exits 0 run --changed --require sim; says "Nothing to run"; results '.cases == []'
      printf '#define NAME <../include/rare.h>\n#include NAME\n' >>src/reader.c; commit macro
      edit_picks include/rare.h "reader sum"; says "not known until it has been built"

  staged-tests-the-index-and-touches-nothing:
    <<: *test
    command: |
      . suites/e2e/git_steps.sh
      project changes "my repo/sub dir"; (cd ..; repository)
      sed -i 's/START 0/START 1/' include/start.h; git add -A; sed -i 's/START 1/START 0/' include/start.h
      state() { find .. -name .gputest -prune -o -type f -printf '%p %T@ %s\n' | sort; }
      before=$(state)
      exits 1 run --staged --no-coverage; case_is sum cpu failed assertion; rerun_exits 1
      equal "$(state)" "$before"
      git add -A; echo no >data/verdict; exits 0 run --staged; says "no file staged"
      echo 'yes!' >data/verdict; git add -A; echo no >data/verdict; echo 'not: [yaml' >gputest.yaml
      exits 0 run --staged; results '[.cases[].target] == ["script"]'
      git rm -q --cached -f data/verdict; echo yes >data/verdict; git add -N data/verdict
      exits 1 run --staged
      git rm -q --cached -f gputest.yaml; exits 2 run --staged; says "git add gputest.yaml"
      exits 2 run --staged --changed; says "choose one"

  the-hook-guards-commits-and-keeps-other-hooks:
    <<: *test
    command: |
      . suites/e2e/git_steps.sh
      project changes; repository
      mkdir -p .git/hooks; printf '#!/bin/sh\ntest ! -e veto\n' >.git/hooks/pre-commit
      chmod +x .git/hooks/pre-commit; cp .git/hooks/pre-commit ../earlier
      exits 0 hook install; exits 0 hook install; says already
      echo no >data/verdict; commits no -a; says "1 failed"; commits no data/verdict
      echo 'yes!' >data/verdict; touch veto; commits no -a; rm veto; commits yes -a; says "1 passed"
      git worktree add -q ../other; cd ../other
      echo no >data/verdict; commits no -a; echo 'yes?' >data/verdict; commits yes -a
      echo 'hook: {tags: fast}' >>gputest.yaml; git add -A; picks sum --staged --hook
      git reset -q --hard; exits 0 hook uninstall; cd ../project; cmp ../earlier .git/hooks/pre-commit
      git config core.hooksPath "my hooks"; (cd src; exits 0 hook install)
      echo no >data/verdict; commits no -a; says "1 failed"
      exits 0 hook uninstall; commits yes -a
      exits 2 hook; says "install or uninstall"

  changed-lines-have-a-gate-of-their-own:
    <<: *test
    command: |
      . suites/e2e/git_steps.sh
      project changes; echo 'coverage: {min: 100, changed_min: 80}' >>gputest.yaml; repository
      git checkout -qb topic
      sed -i 's/^    x.*/    if (x[threadIdx.x] > 999)\n        x[0] = 0;\n&/' src/twice.cu; commit kernel
      git checkout -q main; echo >>src/reader.c; commit elsewhere; git checkout -q topic
      exits 1 run --since main; says "1 of 2 lines changed since main"; says "not run: src/twice.cu:4"
      results '[.cases[].target] == ["twice"] and .coverage.gate == "not-judged"'
      results '.coverage.changed | .lines == 50 and .gate == "failed" and .files[0].missed == [4]'
      exits 0 run --since main --device sim; results '.coverage.changed.gate == "not-judged"'
      git mv src/sum.c src/sum_moved.c; sed -i 's/!= 3/!= 3 ? 1 : 0/' src/sum_moved.c
      exits 0 run --since HEAD; results '.coverage.changed | .total == 1 and .gate == "passed"'
      exits 2 run --since nowhere; says "'nowhere' names no commit"

  unusual-repositories-work-or-say-why-not:
    <<: *test
    command: |
      . suites/e2e/git_steps.sh
      project changes; sed -i '/^  user/d' gputest.yaml
      exits 2 run --changed; says "is not in a git repository"; exits 2 hook install
      (cd ..; git init -q .; echo project >.gitignore)
      GIT_CEILING_DIRECTORIES='' exits 2 run --changed; says "ignores it"; rm -rf ../.git
      git init -q .; picks "reader script sum twice" --changed
      exits 2 list --since main; says "no commits yet"
      git add -A; picks "reader script sum twice" --staged
      commit first; git branch old; echo >>answer.txt; commit second; echo >>data/verdict; commit third
      git checkout -q --detach; picks script --since HEAD~1; git checkout -q main
      git clone -q --depth 2 --no-single-branch "file://$PWD" ../shallow
      git clone -q --depth 1 --no-single-branch "file://$PWD" ../shallower
      (cd ../shallow; picks script --since HEAD~1; cd ../shallower; edit_picks answer.txt reader
       exits 2 list --since origin/old; says "this clone is shallow")
      # libgit2 1.5 leaks when it searches .gitmodules.
      echo leak:libpcre2 >../leaks; export LSAN_OPTIONS="suppressions='$PWD/../leaks'"
      mv include ../library; (cd ../library; repository); commit "no headers"
      git submodule -q add ../library include; picks sum --changed; commit submodule
      picks "" --changed; echo >include/notes.md; picks "" --changed
      sed -i 's/START 0/START 1/' include/start.h; picks sum --changed; says include/start.h
      (cd include; commit wrong); git add include; (cd include; git checkout -q HEAD~1)
      exits 1 run --staged --no-coverage; case_is sum cpu failed assertion

  another-users-repository-says-how-to-trust-it:
    <<: *test
    command: |
      . suites/e2e/git_steps.sh
      [ "$(id -u)" = 0 ] || skip "only root can give a folder away"
      project "" "a folder"; echo 'targets: {a: {command: "true", devices: cpu}}' >gputest.yaml; repository
      chown -R 12345 .
      exits 2 run --changed; says "belongs to another user"
      eval "$(sed -n 's/.*if you trust it: //p' "$printed")"
      exits 0 run; results '.git.commit | length == 40'
