#include "sides.h"

#include "base/map.h"
#include "outline.h"

#define DEVICE_SUFFIX "_on_device"

/* The merged text is the host's tokens, edited. */
typedef struct {
    gt_arena *arena;
    gt_map doubled; /* the names that have a second meaning on the device, to their scopes */
} merger;

/* A host declaration that waits for the device's version of itself. */
typedef struct candidate {
    const gt_declaration *declaration;
    bool taken;
    struct candidate *next[2]; /* with the same key, of each kind */
} candidate;

/* A token that has been renamed for the device differs from every host token. */
static bool are_same(const gt_pp_token *host, const gt_pp_token *host_last,
                     const gt_pp_token *device, const gt_pp_token *device_last)
{
    if (host_last - host != device_last - device)
        return false;
    for (; host <= host_last; host++, device++) {
        if (device->replacement || host->length != device->length ||
            memcmp(host->text, device->text, host->length) != 0)
            return false;
    }
    return true;
}

static char *line_marker(gt_arena *arena, const gt_pp_token *token)
{
    return gt_format(arena, "\n# %d %s%s\n", token->line, token->file->quoted,
                     token->in_system_header ? " 3" : "");
}

/* Device tokens as text that keeps their lines, and then returns to the line of `resume`. */
static char *transplant(gt_arena *arena, const gt_pp_token *first, const gt_pp_token *last,
                        const gt_pp_token *resume)
{
    gt_buffer out = {0};
    for (const gt_pp_token *at = first; at <= last; at++) {
        if (at == first || at->line != at[-1].line || at->file != at[-1].file ||
            at->in_system_header != at[-1].in_system_header || at->kind == GT_PP_DIRECTIVE ||
            at[-1].kind == GT_PP_DIRECTIVE)
            gt_buffer_puts(&out, line_marker(arena, at));
        else if (at[-1].text + at[-1].length != at->text)
            gt_buffer_putc(&out, ' ');
        gt_buffer_puts(&out, at->replacement ? at->replacement : gt_pp_token_text(arena, at));
    }
    gt_buffer_puts(&out, line_marker(arena, resume));
    return gt_buffer_finish(&out, arena);
}

static void replace(merger *m, gt_pp_token *first, gt_pp_token *last,
                    const gt_pp_token *device_first, const gt_pp_token *device_last)
{
    gt_pp_tokens_erase(first, last);
    first->replacement = transplant(m->arena, device_first, device_last, first);
}

static void use_device_names(merger *m, gt_pp_token *first, const gt_pp_token *last)
{
    for (gt_pp_token *at = first; m->doubled.count && at <= last; at++) {
        if (at->kind != GT_PP_WORD || gt_pp_token_among(at - 1, ". ->"))
            continue;
        const char *name = gt_pp_token_text(m->arena, at), *scope = gt_map_get(&m->doubled, name);
        bool in_other_scope = scope && gt_pp_token_is(at - 1, "::") &&
                              (at[-2].kind == GT_PP_WORD || gt_pp_token_is(at - 2, ">")) &&
                              !gt_pp_token_is(at - 2, scope);
        if (scope && !in_other_scope)
            at->replacement = gt_format(m->arena, "%s" DEVICE_SUFFIX, name);
    }
}

/* Both copies of a body would define its labels. */
static char *local_labels(gt_arena *arena, const gt_pp_token *body)
{
    gt_strings labels = {0};
    for (const gt_pp_token *at = body; at < body->partner; at++) {
        if (gt_pp_token_is(at, "goto") && at[1].kind == GT_PP_WORD)
            gt_strings_add_new(arena, &labels,
                               gt_format(arena, "__label__ %s; ", gt_pp_token_text(arena, at + 1)));
    }
    return gt_strings_join(arena, labels, "");
}

static void merge_bodies(merger *m, gt_pp_token *host, gt_pp_token *device, unsigned spaces)
{
    if (are_same(host, host->partner, device, device->partner))
        return;
    if (!(spaces & GT_HOST)) {
        replace(m, host, host->partner, device, device->partner);
        return;
    }
    host->replacement = gt_format(m->arena, "{ if (::gt_sim::on_device()) { %s%s else __host__ {",
                                  local_labels(m->arena, device),
                                  transplant(m->arena, device + 1, device->partner, host));
    host->partner->replacement = "}}";
}

/* The next __device__ in the range that marks a lambda or a member of a local class. */
static gt_pp_token *next_marked(gt_pp_token *at, const gt_pp_token *last)
{
    for (; at < last; at++) {
        if (gt_space_of(at) == GT_DEVICE && gt_marked_body(at))
            return at;
    }
    return NULL;
}

static void merge_marked_functions(merger *m, const gt_declaration *host,
                                   const gt_declaration *device)
{
    gt_pp_token *on_host = host->first, *on_device = device->first;
    while ((on_host = next_marked(on_host, host->last)) &&
           (on_device = next_marked(on_device, device->last))) {
        gt_pp_token *host_body = gt_marked_body(on_host), *device_body = gt_marked_body(on_device);
        use_device_names(m, device_body, device_body->partner);
        merge_bodies(m, host_body, device_body,
                     gt_space_of(on_host - 1) | gt_space_of(on_host + 1));
        on_host = host_body->partner;
        on_device = device_body->partner;
    }
}

/* The bracket after the next member that a constructor initialises, or its body. */
static gt_pp_token *next_initialiser(gt_pp_token *after, gt_pp_token *body)
{
    gt_pp_token *at = after + 1;
    while (at < body && !gt_pp_token_among(at, "( {"))
        at++;
    return at;
}

/* Each side keeps the values that it gives the members, if both name the same ones. */
static bool merge_initialisers(merger *m, const gt_declaration *host, const gt_declaration *device)
{
    if (!host->parameters || !device->parameters)
        return true;
    gt_pp_token *h = gt_pp_tokens_find(host->parameters, host->body, ":");
    gt_pp_token *d = gt_pp_tokens_find(device->parameters, device->body, ":");
    bool matches = !h == !d;
    while (h && matches && (h + 1 < host->body || d + 1 < device->body)) {
        gt_pp_token *open = next_initialiser(h, host->body),
                    *other = next_initialiser(d, device->body);
        matches = are_same(h, open, d, other);
        if (open == host->body || other == device->body)
            break;
        h = open->partner;
        d = other->partner;
        if (!matches || are_same(open, h, other, d))
            continue;
        matches = gt_list_items(m->arena, open + 1, h).count == 2 &&
                  gt_list_items(m->arena, other + 1, d).count == 2;
        if (matches)
            open->replacement =
                gt_format(m->arena, "%c::gt_sim::on_device() ? (%s) : ", *open->text,
                          transplant(m->arena, other + 1, d - 1, open));
    }
    return matches;
}

static void refuse_on_device(merger *m, gt_pp_token *body)
{
    body->replacement = gt_format(
        m->arena,
        "{ if (::gt_sim::on_device()) ::gt_sim_unsupported(\"a constructor whose list of members "
        "depends on __CUDA_ARCH__\", %s, %d); %s",
        body->file->quoted, body->line, body->replacement ? body->replacement + 1 : "");
}

static void merge_functions(merger *m, const gt_declaration *host, const gt_declaration *device)
{
    /* Where the keywords themselves depend on __CUDA_ARCH__, the host's text has none. */
    unsigned spaces = device->spaces | (host->spaces ? host->spaces : GT_HOST);
    if (!(spaces & (GT_DEVICE | GT_GLOBAL)) && !gt_declaration_says(device, "constexpr")) {
        merge_marked_functions(m, host, device);
    } else if (!(spaces & GT_HOST)) {
        use_device_names(m, spaces & GT_GLOBAL && device->body ? device->body : device->first,
                         device->last);
        if (!are_same(host->first, host->last, device->first, device->last))
            replace(m, host->first, host->last, device->first, device->last);
    } else if (host->body && device->body) {
        use_device_names(m, device->body, device->last);
        merge_bodies(m, host->body, device->body, spaces);
        if (!merge_initialisers(m, host, device))
            refuse_on_device(m, host->body);
        if (!host->spaces && device->spaces)
            gt_pp_token_put_before(m->arena, host->body, " __device__ ");
    }
}

static gt_pp_token *only_name(gt_arena *arena, const gt_declaration *d)
{
    gt_pp_token_list names = gt_declared_names(arena, d->specifiers, d->last);
    return names.count == 1 ? names.items[0] : NULL;
}

static bool can_be_doubled(const gt_declaration *d)
{
    bool in_class = d->parent && d->parent->kind == GT_DECLARES_CLASS;
    bool is_alias = gt_declaration_says(d, "typedef") || gt_declaration_says(d, "using");
    bool is_constant = gt_declaration_says(d, "constexpr") || gt_declaration_says(d, "const");
    return !d->spaces && !in_class && (is_alias || is_constant);
}

static void merge_others(merger *m, const gt_declaration *host, const gt_declaration *device)
{
    if (!device->spaces && next_marked(device->first, device->last)) {
        merge_marked_functions(m, host, device);
        return;
    }
    gt_pp_token *equals = gt_pp_tokens_find(device->first, device->last, "=");
    if (device->spaces || can_be_doubled(device))
        use_device_names(m, equals ? equals : device->first, device->last);
    if (are_same(host->first, host->last, device->first, device->last))
        return;
    gt_pp_token *name = can_be_doubled(device) ? only_name(m->arena, device) : NULL;
    if (!name) {
        replace(m, host->first, host->last, device->first, device->last);
        return;
    }
    const char *scope = device->parent && device->parent->name
                            ? gt_pp_token_text(m->arena, device->parent->name)
                            : "";
    gt_map_put(m->arena, &m->doubled, gt_pp_token_text(m->arena, name), scope);
    use_device_names(m, name, name);
    gt_pp_token_put_after(m->arena, host->last,
                          transplant(m->arena, device->first, device->last, host->last));
}

/* Declarations are paired by where they start or, failing that, by what they declare. */
enum { BY_PLACE, BY_NAME, KEY_KINDS };

static const char *key_of(gt_arena *arena, const gt_declaration *d, int kind)
{
    const gt_pp_token *name = d->kind == GT_DECLARES_OTHER ? only_name(arena, d) : d->name;
    const char *text = name ? gt_pp_token_text(arena, name) : "";
    if (kind == BY_PLACE) {
        const gt_pp_token *at = name ? name : d->first;
        return gt_format(arena, "%d %s %s:%d", d->kind, text, at->file->name, at->line);
    }
    if (d->parameters)
        return gt_format(arena, "%d %s", d->kind,
                         gt_pp_tokens_spell(arena, d->name, d->parameters->partner + 1));
    return gt_format(arena, "%d %s", d->kind,
                     name && !gt_pp_token_is(d->first, "static_assert")
                         ? text
                         : gt_pp_tokens_spell(arena, d->first, d->body ? d->body : d->last + 1));
}

/* Fills in the entries of `pairs` that it can, one for each device declaration. */
static void pair_by(gt_arena *arena, int kind, candidate *hosts, uint32_t host_count,
                    gt_declarations devices, const gt_declaration **pairs)
{
    gt_map waiting = {0};
    for (uint32_t i = host_count; i-- > 0;) {
        if (hosts[i].taken)
            continue;
        const char *key = key_of(arena, hosts[i].declaration, kind);
        hosts[i].next[kind] = gt_map_get(&waiting, key);
        gt_map_put(arena, &waiting, key, &hosts[i]);
    }
    for (uint32_t i = 0; i < devices.count; i++) {
        candidate *found =
            pairs[i] ? NULL : gt_map_get(&waiting, key_of(arena, devices.items[i], kind));
        while (found && found->taken)
            found = found->next[kind];
        if (found) {
            found->taken = true;
            pairs[i] = found->declaration;
        }
    }
}

/* `anchor` is the host token after which declarations that only the device has may go. */
static void merge_scope(merger *m, gt_declarations hosts, gt_declarations devices,
                        gt_pp_token *anchor)
{
    candidate *candidates = gt_arena_alloc(m->arena, hosts.count * sizeof *candidates);
    const gt_declaration **pairs = gt_arena_alloc(m->arena, devices.count * sizeof *pairs);
    for (uint32_t i = 0; i < hosts.count; i++)
        candidates[i].declaration = hosts.items[i];
    for (int kind = 0; kind < KEY_KINDS; kind++)
        pair_by(m->arena, kind, candidates, hosts.count, devices, pairs);

    for (uint32_t i = 0; i < hosts.count; i++) {
        const gt_declaration *host = hosts.items[i];
        if (!candidates[i].taken && host->kind == GT_DECLARES_FUNCTION && host->spaces == GT_DEVICE)
            gt_pp_tokens_erase(host->first, host->last);
    }
    for (uint32_t i = 0; i < devices.count; i++) {
        const gt_declaration *host = pairs[i], *device = devices.items[i];
        if (!host) {
            use_device_names(m, device->first, device->last);
            gt_pp_token_put_after(m->arena, anchor,
                                  transplant(m->arena, device->first, device->last, anchor));
            continue;
        }
        if (device->kind == GT_DECLARES_FUNCTION)
            merge_functions(m, host, device);
        else if (device->kind == GT_DECLARES_OTHER)
            merge_others(m, host, device);
        else
            merge_scope(m, host->members, device->members, host->body);
        anchor = host->last;
    }
}

bool gt_merge_sides(const char *host, const char *device, gt_buffer *out, gt_error *err)
{
    merger m = {.arena = gt_arena_open()};
    gt_pp_tokens on_host = {0}, on_device = {0};
    bool ok = gt_pp_tokens_open(&on_host, m.arena, host, err) &&
              gt_pp_tokens_open(&on_device, m.arena, device, err);
    if (ok) {
        merge_scope(&m, gt_outline(&on_host), gt_outline(&on_device), on_host.first);
        gt_pp_tokens_write(&on_host, out);
    }
    gt_pp_tokens_close(&on_host);
    gt_pp_tokens_close(&on_device);
    gt_arena_close(m.arena);
    return ok;
}
