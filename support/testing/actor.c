/* A program for tests to start, where no shell can be counted on. Its first argument names what it
 * does; "then" between arguments starts the next thing.
 *
 *   words WORD...    prints each in brackets       variable NAME   prints its value
 *   complain TEXT    prints on standard error      where           prints the working directory
 *   flood COUNT      prints that many bytes        input           prints the first byte, or -1
 *   note FILE        adds its process id there     await FILE      waits until that is not empty
 *   leave FILE       starts `note FILE then hang`, detached, and waits for the note
 *   gone FILE        fails if a process that is noted there runs
 *   deaf             ignores requests to end       hang, crash, abort, exit STATUS */
#include "platform/fs.h"
#include "platform/system.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

static gt_arena *arena;

static void await(const char *path)
{
    while (!gt_fs_stat(path).size)
        uv_sleep(10);
}

static void note(const char *path)
{
    FILE *file = fopen(path, "ab");
    if (!file || fprintf(file, "%d\n", gt_system_pid()) < 0 || fclose(file) != 0)
        exit(EXIT_FAILURE);
}

static void leave(const char *path)
{
    static uv_process_t process;
    const char *args[] = {gt_system_program(arena), "note", path, "then", "hang", NULL};
    uv_process_options_t options = {
        .file = args[0], .args = (char **)args, .flags = UV_PROCESS_DETACHED};
    if (uv_spawn(uv_default_loop(), &process, &options) != 0)
        exit(EXIT_FAILURE);
    await(path);
}

static void check_gone(const char *path)
{
    const char *text = gt_fs_read_text(arena, path);
    gt_strings ids = gt_strings_split(arena, text ? text : "", "\n");
    bool gone = ids.count > 0;
    GT_EACH(const char *, id, ids)
        gone &= uv_kill((int)strtol(*id, NULL, 10), 0) != 0;
    if (!gone)
        exit(EXIT_FAILURE);
}

static void ignore(uv_signal_t *handle, int number)
{
    (void)handle, (void)number;
}

static void turn_deaf(void)
{
    enum { CTRL_BREAK = 21 };
    static uv_signal_t handle;
    uv_signal_init(uv_default_loop(), &handle);
    uv_signal_start(&handle, ignore, gt_system_is("windows") ? CTRL_BREAK : SIGTERM);
}

static void act(const char *verb, char **words, int count)
{
    const char *word = count ? words[0] : "";
    long number = strtol(word, NULL, 10);
    if (strcmp(verb, "words") == 0) {
        for (int i = 0; i < count; i++)
            printf("[%s]", words[i]);
    } else if (strcmp(verb, "variable") == 0) {
        printf("[%s]", getenv(word) ? getenv(word) : "unset");
    } else if (strcmp(verb, "complain") == 0) {
        fprintf(stderr, "[%s]", word);
    } else if (strcmp(verb, "where") == 0) {
        printf("[%s]", gt_fs_real_path(arena, "."));
    } else if (strcmp(verb, "flood") == 0) {
        printf("%*s", (int)number, "x");
    } else if (strcmp(verb, "input") == 0) {
        printf("[%d]", getchar());
    } else if (strcmp(verb, "note") == 0) {
        note(word);
    } else if (strcmp(verb, "await") == 0) {
        await(word);
    } else if (strcmp(verb, "leave") == 0) {
        leave(word);
    } else if (strcmp(verb, "gone") == 0) {
        check_gone(word);
    } else if (strcmp(verb, "deaf") == 0) {
        turn_deaf();
    } else if (strcmp(verb, "hang") == 0) {
        uv_sleep(10 * 60 * 1000);
    } else if (strcmp(verb, "crash") == 0) {
        __builtin_trap();
    } else if (strcmp(verb, "abort") == 0) {
        abort();
    } else {
        exit(strcmp(verb, "exit") == 0 ? (int)number : EXIT_FAILURE);
    }
    fflush(NULL);
}

int main(int argc, char **argv)
{
    arena = gt_arena_open();
    for (int start = 1, end; start < argc; start = end + 1) {
        for (end = start + 1; end < argc && strcmp(argv[end], "then") != 0;)
            end++;
        act(argv[start], argv + start + 1, end - start - 1);
    }
    gt_arena_close(arena);
    return EXIT_SUCCESS;
}
