#include "cli/options.h"

#define SELECTION_HELP                                                                             \
    "A NAME is a target or target/case, and may hold '*'. A FILE is a C, C++ or CUDA source\n"     \
    "that is a target by itself, with no gputest.yaml.\n"                                          \
    "\n"                                                                                           \
    "Choosing:\n"                                                                                  \
    "  --config FILE    use this file, not the gputest.yaml here or above\n"                       \
    "  --device LIST    only these of cpu, sim, cuda, cuda:N and hidden\n"                         \
    "  --tag TAG        only targets with this tag; may be repeated\n"                             \
    "  --failed         only the cases that failed when they last ran\n"                           \
    "  --changed        only targets that uncommitted changes can affect\n"                        \
    "  --since REF      the same for all changes since the merge base with REF\n"                  \
    "  --staged         the same for what is staged, tested in a private copy\n"                   \
    "  --hook           only the devices and tags that the 'hook' key gives\n"                     \
    "  --shard I/N      only shard I of N, from 1; 'gputest merge' joins their reports\n"          \
    "  --timings FILE   balance the shards by the times in this results.json\n"                    \
    "  --spread         each target on one GPU that is free, not on every GPU\n"

static const char general[] =
    "gputest builds and runs a project's tests on the CPU, on a simulated GPU and on real\n"
    "GPUs, and says which test passes on which device and, if not, why.\n"
    "\n"
    "Usage:\n"
    "  gputest init                     write a gputest.yaml from what this folder holds\n"
    "  gputest run [NAME or FILE...]    build, run and report\n"
    "  gputest list [NAME or FILE...]   show the targets, devices and known cases\n"
    "  gputest debug NAME               open a case in a debugger, at its first finding\n"
    "  gputest accept [NAME...]         let the last run's findings pass; new ones still fail\n"
    "  gputest merge DIR...             join the reports of shards and platforms\n"
    "  gputest history [NAME...]        show which cases are flaky, failing or slower\n"
    "  gputest hook install             test what is staged before each commit\n"
    "  gputest selftest [NAME...]       run the built-in kernel suites on this machine\n"
    "  gputest doctor                   check compilers, driver, GPUs and Python frameworks\n"
    "  gputest explain [LOG]            name the root cause of a failure, and the remedy\n"
    "  gputest inspect PATH...          list the GPU code in programs and libraries\n"
    "  gputest COMMAND --help           the options of a command\n"
    "  gputest --version\n"
    "\n"
    "To try a CUDA program without a GPU:  gputest run program.cu\n";

static const char run[] =
    "Usage: gputest run [OPTIONS] [NAME or FILE...]\n"
    "\n"
    "Builds the targets, runs them on each device, and writes the reports.\n" SELECTION_HELP "\n"
    "Running:\n"
    "  --require LIST   exit with 3 unless tests really ran on these devices\n"
    "  -j, --jobs N     how many processes at once (default: one for each core)\n"
    "  --timeout TIME   the limit for every target, such as 30s or 2m\n"
    "  --retries N      run a failed case up to N more times; a pass is marked flaky\n"
    "  --repeat N       run each case N times, on sim with another schedule each time\n"
    "  --schedule N     the order of warps and blocks on sim: 1 is the usual, 2 its reverse\n"
    "  -v, --verbose    show each command, and output as it comes\n"
    "  --fail-fast      stop at the first failure\n"
    "  --seed N         for the random data of kernel suites (default: 1)\n"
    "  --no-coverage    build optimised, and measure no coverage\n"
    "  --sanitize       also run on the GPU under compute-sanitizer's tools; requires cuda\n"
    "  --reports DIR    where the reports go (default: .gputest/reports)\n"
    "  --compare DIR    show first what has changed since the reports in DIR\n"
    "\n"
    "On other machines:\n"
    "  --build-only     build for every device, also with no GPU here, and run nothing\n"
    "  --no-build       run what --build-only made, here or in a copy; needs no compiler\n"
    "  --slurm          build here, run as a Slurm job array, and merge its reports\n"
    "\n"
    "With a FILE:\n"
    "  -I DIR           look for headers here\n"
    "  -D NAME[=VALUE]  define a macro\n"
    "  --arg TEXT       pass an argument to the program; may be repeated\n"
    "\n"
    "Exit status:\n"
    "  0    all that ran passed, or the changes affect no target\n"
    "  1    a test failed or did not build, or coverage is below the minimum\n"
    "  2    bad usage or configuration, or gputest cannot write its files\n"
    "  3    a required check or device is unmet, no test passed, or one newly had to be skipped\n"
    "  130  interrupted\n";

static const char list[] = "Usage: gputest list [OPTIONS] [NAME or FILE...]\n"
                           "\n"
                           "Shows the targets and devices that 'run' would use, and the cases "
                           "known so far.\n" SELECTION_HELP "\n"
                           "Output:\n"
                           "  --json           print JSON\n";

static const char merge[] =
    "Usage: gputest merge [OPTIONS] DIR...\n"
    "\n"
    "Joins the reports of shards and platforms into one, and judges the whole. A DIR is a folder "
    "of\n"
    "reports, or holds such folders. It needs no gputest.yaml and no sources.\n"
    "\n"
    "  --reports DIR    where the reports go (default: .gputest/reports)\n"
    "  --compare DIR    show first what has changed since the reports in DIR\n"
    "  --require LIST   exit with 3 unless tests really ran on these devices, on some platform\n"
    "  --expect LIST    exit with 3 unless each of these platforms has a report\n"
    "\n"
    "Exit status: as for 'gputest run', and also\n"
    "  2    a report is unreadable, comes twice, or is of another commit or another split\n"
    "  3    a shard is missing or was interrupted\n";

static const char history[] =
    "Usage: gputest history [OPTIONS] [NAME...]\n"
    "\n"
    "Shows each case's recent runs in this checkout: which cases are flaky, since which commit "
    "one\n"
    "fails, and which got slower. With a NAME, it also lists each run of the cases that match.\n"
    "\n"
    "  --config FILE    use the project of this file, not of the gputest.yaml here or above\n"
    "  --json           print JSON\n";

static const char debug[] =
    "Usage: gputest debug [OPTIONS] NAME or FILE\n"
    "\n"
    "Starts one case under gdb, or on a GPU under cuda-gdb, with its fixtures and environment. On\n"
    "sim it stops at the first finding, in the kernel's own frame. If NAME stands for several "
    "cases,\n"
    "it takes the first that fails. The case is run beforehand, to find where to stop.\n"
    "\n"
    "  --print          build it, run nothing, and print the commands\n"
    "  --config FILE    use this file, not the gputest.yaml here or above\n"
    "  --device LIST    where to run it (default: where it last failed, or else sim, cuda or cpu)\n"
    "  --engine NAME    the front end on sim, ptx or source (default: source if it shows the "
    "finding)\n"
    "  --seed N         as for 'gputest run'\n"
    "  --schedule N     likewise\n"
    "\n"
    "With a FILE:\n"
    "  -I DIR           look for headers here\n"
    "  -D NAME[=VALUE]  define a macro\n"
    "  --arg TEXT       pass an argument to the program; may be repeated\n";

static const char accept[] =
    "Usage: gputest accept [OPTIONS] [NAME...]\n"
    "\n"
    "Writes the last run's findings, or those of the named targets and cases, to\n"
    "gputest-accepted.yaml, and removes the entries that are gone. Later runs let these findings\n"
    "pass, also when their lines move. New findings and all other failures still fail.\n"
    "\n"
    "  --config FILE    use this file, not the gputest.yaml here or above\n"
    "  --reports DIR    take the findings from these reports, such as those of CI\n";

static const char selftest[] =
    "Usage: gputest selftest [OPTIONS] [NAME...]\n"
    "\n"
    "Runs the built-in kernel suites on this machine's devices. They are known to be right, so\n"
    "a failure is the machine's. It takes the options of 'gputest run' that need no project.\n";

static const char init[] =
    "Usage: gputest init [--no-configure] [--github]\n"
    "\n"
    "Writes a gputest.yaml for the CMake project, Makefile, pytest files or loose sources in this\n"
    "folder, with drafts of suites for kernels that have no test. It never overwrites one.\n"
    "To learn what the project builds, it runs CMake's configure step or 'make -n' in a temporary\n"
    "copy. That runs the project's own code.\n"
    "\n"
    "  --no-configure   run none of the project's code, and leave more for you to fill in\n"
    "  --github         also write a GitHub Actions workflow; a gputest.yaml that exists is kept\n";

static const char hook[] =
    "Usage: gputest hook install|uninstall [--config FILE]\n"
    "\n"
    "Adds 'gputest run --staged --hook' to git's pre-commit hook, or takes it out. A hook that is\n"
    "there already keeps running, and core.hooksPath is honoured.\n";

static const char doctor[] =
    "Usage: gputest doctor [--json]\n"
    "\n"
    "Reports this machine's compilers, CUDA toolkits, driver, GPUs and Python frameworks, and\n"
    "whether they fit together. Each problem comes with the command that fixes it. It exits with\n"
    "0 whatever it finds; to make a run depend on them, use 'checks' in gputest.yaml.\n"
    "\n"
    "  --json           print JSON\n"
    "\n"
    "GPUTEST_PYTHON chooses the Python, and GPUTEST_PROBE_TIMEOUT limits each probe's time.\n";

static const char explain[] =
    "Usage: gputest explain [OPTIONS] [LOG]\n"
    "\n"
    "Names the root cause of a build or test log, or of standard input, and the remedy. It names\n"
    "none if the failure is not about GPUs, and exits with 0 either way.\n"
    "\n"
    "  --rules FILE     add these rules, after those in $GPUTEST_RULES and gputest-rules.yaml\n"
    "  --json           print JSON\n";

static const char inspect[] =
    "Usage: gputest inspect [OPTIONS] PATH...\n"
    "\n"
    "Lists the GPU code in programs, libraries, objects, archives and folders of them.\n"
    "\n"
    "  --arch sm_NN     say whether it would run on such a GPU\n"
    "  --json           print JSON\n"
    "\n"
    "Exit status:\n"
    "  1    with --arch: some kernel would not run there, or there is none\n"
    "  2    a file is unreadable, truncated or of another kind\n";

const char *gt_options_help(gt_cli_command command)
{
    static const char *const texts[] = {
        [GT_COMMAND_HELP] = general,      [GT_COMMAND_VERSION] = general,
        [GT_COMMAND_RUN] = run,           [GT_COMMAND_LIST] = list,
        [GT_COMMAND_SELFTEST] = selftest, [GT_COMMAND_EXPLAIN] = explain,
        [GT_COMMAND_INSPECT] = inspect,   [GT_COMMAND_DOCTOR] = doctor,
        [GT_COMMAND_HOOK] = hook,         [GT_COMMAND_INIT] = init,
        [GT_COMMAND_MERGE] = merge,       [GT_COMMAND_HISTORY] = history,
        [GT_COMMAND_ACCEPT] = accept,     [GT_COMMAND_DEBUG] = debug,
    };
    return texts[command];
}
