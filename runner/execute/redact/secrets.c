#include "redact/secrets.h"

#include "base/path.h"
#include "base/text.h"
#include "config/yaml.h"
#include "platform/fs.h"
#include "platform/system.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* Shorter values turn up in ordinary text by chance. */
enum { SHORTEST_CREDENTIAL = 6, SHORTEST_EXPANDED = 8 };

/* The whole text is searched, since a shell expands the commands that gputest does not. */
static void add_expanded_names(gt_arena *arena, const char *file, gt_map *names)
{
    gt_buffer bytes = {0}, text = {0};
    gt_error ignored = {0};
    gt_fs_read(file, GT_YAML_MAX_BYTES, &bytes, &ignored);
    /* Without its NULs, UTF-16 reads as ASCII. */
    for (size_t i = 0; i < bytes.length; i++)
        gt_buffer_add(&text, bytes.data + i, bytes.data[i] != '\0');
    for (const char *at = gt_buffer_text(&text); (at = strpbrk(at, "$%"));) {
        const char *start = at + 1 + (at[1] == '{');
        for (at = start; isalnum((unsigned char)*at) || *at == '_';)
            at++;
        const char *name = gt_arena_strndup(arena, start, (size_t)(at - start));
        gt_map_put(arena, names, name, name);
    }
    gt_error_clear(&ignored);
    gt_buffer_close(&bytes);
    gt_buffer_close(&text);
}

static bool names_credential(gt_arena *arena, const char *name)
{
    static const char *const endings[] = {"TOKEN",      "SECRET",     "PASSWORD",    "PASSWD",
                                          "PASSPHRASE", "CREDENTIAL", "CREDENTIALS", "KEY"};
    gt_strings words = gt_strings_split(arena, name, "_");
    GT_EACH(const char *, word, words) {
        size_t length = strlen(*word);
        for (size_t i = 0; i < GT_COUNT(endings); i++) {
            size_t size = strlen(endings[i]);
            if (length >= size && gt_text_equal_nocase(*word + length - size, endings[i]))
                return true;
        }
    }
    return false;
}

static bool is_path_or_path_list(gt_arena *arena, const char *value)
{
    gt_strings paths = gt_system_path_dirs(arena, value);
    GT_EACH(const char *, path, paths) {
        if (gt_path_is_absolute(*path) && *gt_path_past_root(*path) &&
            gt_fs_stat(*path).kind != GT_FS_MISSING)
            return true;
    }
    return false;
}

/* Each line is masked alone: a message may quote just one, or indent them. */
static void add_variable(gt_arena *arena, gt_secrets *secrets, const char *name, const char *value,
                         bool is_credential)
{
    gt_strings lines = gt_strings_split(arena, value, "\r\n");
    GT_EACH(const char *, line, lines) {
        const char *trimmed = gt_text_trim(arena, *line);
        if (strlen(trimmed) >= (size_t)(is_credential ? SHORTEST_CREDENTIAL : SHORTEST_EXPANDED))
            GT_PUSH(arena, secrets,
                    (gt_secret){trimmed, gt_format(arena, "${%s}", name), is_credential});
    }
}

static int longest_first(const void *a, const void *b)
{
    const gt_secret *one = a, *other = b;
    size_t first = strlen(one->value), second = strlen(other->value);
    return first == second ? strcmp(one->mask, other->mask) : first > second ? -1 : 1;
}

gt_secrets gt_secrets_find(gt_arena *arena, gt_strings yaml_files)
{
    gt_arena *scratch = gt_arena_open();
    gt_map expanded = {0};
    GT_EACH(const char *, file, yaml_files)
        add_expanded_names(scratch, *file, &expanded);
    gt_secrets secrets = {0};
    gt_strings environment = gt_system_environment(scratch);
    GT_EACH(const char *, entry, environment) {
        size_t length = strcspn(*entry, "=");
        const char *name = gt_arena_strndup(scratch, *entry, length);
        const char *value = *entry + length + ((*entry)[length] == '=');
        bool is_credential = names_credential(scratch, name);
        bool is_expanded = gt_map_get(&expanded, name) && !gt_text_starts_with(name, "GPUTEST_");
        if ((is_credential || is_expanded) && !is_path_or_path_list(scratch, value))
            add_variable(arena, &secrets, name, value, is_credential);
    }
    gt_arena_close(scratch);
    if (secrets.count)
        qsort(secrets.items, secrets.count, sizeof *secrets.items, longest_first);
    return secrets;
}

const char *gt_secrets_mask(gt_arena *arena, gt_secrets secrets, const char *text)
{
    GT_EACH(const gt_secret, secret, secrets) {
        if (text && strstr(text, secret->value))
            text = gt_text_replace(arena, text, secret->value, secret->mask);
    }
    return text;
}

static void mask_cause(gt_arena *arena, gt_secrets secrets, gt_cause *cause)
{
    cause->message = gt_secrets_mask(arena, secrets, cause->message);
    cause->hint = gt_secrets_mask(arena, secrets, cause->hint);
}

static const gt_site *mask_site(gt_arena *arena, gt_secrets secrets, const gt_site *site)
{
    if (!site)
        return NULL;
    gt_site *masked = memcpy(gt_arena_alloc(arena, sizeof *site), site, sizeof *site);
    masked->code = gt_secrets_mask(arena, secrets, site->code);
    masked->other_code = gt_secrets_mask(arena, secrets, site->other_code);
    return masked;
}

static gt_findings mask_findings(gt_arena *arena, gt_secrets secrets, gt_findings findings)
{
    gt_findings masked = {0};
    GT_EACH(const gt_finding, finding, findings)
        GT_PUSH(arena, &masked, *finding);
    GT_EACH(gt_finding, finding, masked) {
        mask_cause(arena, secrets, &finding->cause);
        finding->site = mask_site(arena, secrets, finding->site);
    }
    return masked;
}

void gt_secrets_mask_results(gt_arena *arena, gt_secrets secrets, gt_results *results)
{
    /* Rerun commands and merges depend on names and paths, so only credentials are masked there. */
    gt_secrets credentials = {0};
    GT_EACH(const gt_secret, secret, secrets) {
        if (secret->is_credential)
            GT_PUSH(arena, &credentials, *secret);
    }
    results->rerun = gt_secrets_mask(arena, credentials, results->rerun);
    results->coverage.problem = gt_secrets_mask(arena, secrets, results->coverage.problem);
    for (uint32_t i = 0; secrets.count && i < results->cases.count; i++) {
        const gt_case *original = results->cases.items[i];
        gt_case *copy = results->cases.items[i] = gt_arena_alloc(arena, sizeof *copy);
        *copy = *original;
        copy->name = gt_secrets_mask(arena, credentials, copy->name);
        copy->output = gt_secrets_mask(arena, secrets, copy->output);
        mask_cause(arena, secrets, &copy->cause);
        copy->findings = mask_findings(arena, secrets, original->findings);
        copy->accepted = mask_findings(arena, secrets, original->accepted);
    }
}
