/* The least that running a test can cost: starts /bin/true COUNT times, JOBS at once. */
#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

int main(int argc, char **argv)
{
    if (argc != 3)
        return EXIT_FAILURE;
    long count = strtol(argv[1], NULL, 10), jobs = strtol(argv[2], NULL, 10);
    char program[] = "/bin/true";
    for (long i = 0; i < count; i++) {
        pid_t pid;
        if (i >= jobs)
            wait(NULL);
        if (posix_spawn(&pid, program, NULL, NULL, (char *[]){program, NULL}, environ) != 0)
            return EXIT_FAILURE;
    }
    while (wait(NULL) > 0)
        continue;
    return EXIT_SUCCESS;
}
