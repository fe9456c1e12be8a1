#include "init/names.h"

#include "base/path.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

/* Moves `*word` to the start of the next word, and returns its length. */
static size_t next_word(const char **word)
{
    while (**word && !isalpha((unsigned char)**word))
        ++*word;
    const unsigned char *at = (const unsigned char *)*word;
    size_t length = *at != 0;
    while (isalpha(at[length]) && !(isupper(at[length]) && islower(at[length - 1])))
        length++;
    return length;
}

static bool is_among(const char *word, size_t length, const char *words)
{
    for (size_t size; (size = next_word(&words)); words += size) {
        if (size == length && strncasecmp(word, words, length) == 0)
            return true;
    }
    return false;
}

bool gt_name_has_word(const char *name, const char *words)
{
    for (size_t length; (length = next_word(&name)); name += length) {
        if (is_among(name, length, words))
            return true;
    }
    return false;
}

bool gt_name_ends_with_word(const char *name, const char *words)
{
    bool found = false;
    for (size_t length; (length = next_word(&name)); name += length)
        found = is_among(name, length, words);
    return found;
}

bool gt_name_is_test(const char *name)
{
    return gt_name_has_word(name,
                            "test tests testing unittest unittests selftest runtests check") ||
           strncasecmp(gt_path_name(name), "test", strlen("test")) == 0;
}

int gt_name_cuda_switch(const char *name)
{
    if (gt_name_has_word(name, "cpu") && gt_name_has_word(name, "only"))
        return -2;
    if (!gt_name_has_word(name, "cuda gpu nvcc") ||
        !gt_name_ends_with_word(name, "cuda gpu enable enabled support backend build on") ||
        gt_name_has_word(name, "debug static shared profile verbose multi mpi cmake gputest") ||
        strchr(name, '$'))
        return 0;
    if (gt_name_has_word(name, "no disable without"))
        return -2;
    bool has_verb = gt_name_has_word(name, "use with enable enabled have has build support");
    return has_verb ? 2 + gt_name_has_word(name, "cuda") : 1;
}
