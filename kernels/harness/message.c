#include "harness/message.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void gt_harness_message_add(gt_harness_message *message, const char *format, ...)
{
    size_t length = strlen(message->text);
    va_list args;
    va_start(args, format);
    vsnprintf(message->text + length, sizeof message->text - length, format, args);
    va_end(args);
}
