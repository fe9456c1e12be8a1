#include "record/record.h"

#include "record/os.h"

#include <errno.h>
#include <string.h>

/* Kept free for what closes a cut string and the record. */
enum { RESERVE = 16, LONGEST_KEY = 64 };

static char path[GT_OS_LONGEST_PATH];
static bool has_looked;

/* Copied before main(), since a test may clear its environment. */
__attribute__((constructor(101))) static void find_path(void)
{
    const char *value = gt_os_getenv(GT_RECORD_VARIABLE);
    if (value && strlen(value) < sizeof path)
        memcpy(path, value, strlen(value) + 1);
    has_looked = true;
}

bool gt_record_enabled(void)
{
    if (!has_looked) /* macOS honours constructor priorities only within a file */
        find_path();
    return path[0] != '\0';
}

static bool has_room(const gt_record *record, size_t bytes)
{
    return record->length + bytes + RESERVE <= sizeof record->line;
}

static void put(gt_record *record, const char *text)
{
    while (*text)
        record->line[record->length++] = *text++;
}

static bool put_key(gt_record *record, const char *key)
{
    if (strlen(key) > LONGEST_KEY || !has_room(record, 2 * LONGEST_KEY))
        return false;
    put(record, record->length ? ",\"" : "{\"");
    put(record, key);
    put(record, "\":");
    return true;
}

void gt_record_text(gt_record *record, const char *key, const char *value)
{
    static const char hex[] = "0123456789abcdef";
    if (!value || !put_key(record, key))
        return;
    put(record, "\"");
    for (; *value && has_room(record, 6); value++) {
        unsigned char byte = (unsigned char)*value;
        if (byte < 0x20 || byte == '"' || byte == '\\')
            put(record, (char[]){'\\', 'u', '0', '0', hex[byte >> 4], hex[byte & 15], '\0'});
        else
            record->line[record->length++] = *value;
    }
    put(record, *value ? "...\"" : "\"");
}

void gt_record_number(gt_record *record, const char *key, long long value)
{
    if (!put_key(record, key))
        return;
    char digits[24] = {0};
    char *first = digits + sizeof digits - 1;
    unsigned long long rest = value < 0 ? -(unsigned long long)value : (unsigned long long)value;
    do
        *--first = (char)('0' + rest % 10);
    while (rest /= 10);
    if (value < 0)
        *--first = '-';
    put(record, first);
}

void gt_record_start(gt_record *record, const char *kind)
{
    record->length = 0;
    gt_record_number(record, "v", GT_RECORD_VERSION);
    gt_record_text(record, "kind", kind);
    gt_record_number(record, "us", gt_os_microseconds());
}

void gt_record_write(gt_record *record)
{
    static const char lost[] = "gputest: cannot write the record file; is the disk full?\n";
    if (!gt_record_enabled())
        return;
    int saved_errno = errno;
    put(record, "}\n");

    /* Opened each time: a test may close every descriptor, or reuse ours for its own file. Going on
     * after a failure could turn a lost finding into a pass. */
    if (!gt_os_append(path, record->line, record->length))
        gt_os_give_up(lost, 74);
    errno = saved_errno;
}

static void write_with_detail(gt_record *record, gt_record_detail detail)
{
    gt_record_text(record, "cause", detail.cause);
    gt_record_text(record, "file", detail.file);
    if (detail.line > 0)
        gt_record_number(record, "line", detail.line);
    gt_record_text(record, "message", detail.message);
    gt_record_write(record);
}

/* Writes a record that has at most one field of its own, and a detail. */
static void write_simple(const char *kind, const char *key, const char *value,
                         gt_record_detail detail)
{
    if (!gt_record_enabled())
        return;
    gt_record record;
    gt_record_start(&record, kind);
    gt_record_text(&record, key, value);
    write_with_detail(&record, detail);
}

void gt_record_case(const char *name)
{
    write_simple("case", "name", name, (gt_record_detail){0});
}

void gt_record_begin(const char *name, const char *file, int line)
{
    write_simple("begin", "name", name, (gt_record_detail){.file = file, .line = line});
}

void gt_record_end(const char *status, gt_record_detail detail)
{
    write_simple("end", "status", status, detail);
}

void gt_record_failure(gt_record_detail detail)
{
    write_simple("failure", "", NULL, detail);
}

void gt_record_end_by_exit(int exit_status, gt_record_detail detail)
{
    gt_record record;
    gt_record_start(&record, "end");
    gt_record_text(&record, "status", "failed");
    gt_record_number(&record, "exit", exit_status);
    write_with_detail(&record, detail);
}

void gt_record_launch(void)
{
    write_simple("launch", "", NULL, (gt_record_detail){0});
}

void gt_record_launch_by(const char *engine, const char *file)
{
    write_simple("launch", "engine", engine, (gt_record_detail){.file = file});
}

void gt_record_finding(bool is_error, gt_record_detail detail)
{
    write_simple("finding", "severity", is_error ? "error" : "warning", detail);
}

void gt_record_skip(gt_record_detail detail)
{
    write_simple("skip", "", NULL, detail);
}
