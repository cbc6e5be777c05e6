#include "error.h"

#include <stdio.h>
#include <string.h>

const char *bo_status_name(bo_status status) {
    static const char *const names[] = {"ok",      "memory",  "syntax",  "invalid",
                                        "unknown", "type",    "cycle",   "limit",
                                        "version", "damaged", "stopped", "conflict"};
    return (size_t)status < sizeof names / sizeof *names ? names[status] : "invalid";
}

int bo_fitting(const char *text, int most) {
    int length = 0;
    while (length < most && text[length])
        length++;
    while (length > 0 && (text[length] & 0xC0) == 0x80)
        length--;
    return length;
}

bo_status bo_vfail(bo_error *err, bo_status status, bo_place place, const char *format,
                   va_list args) {
    if (!err)
        return status;
    char *text = err->message;
    int room = (int)sizeof err->message, used = 0;
    if (place.file && place.line)
        used = snprintf(text, (size_t)room, "%.*s:%d: ", BO_AT_MOST(500, place.file), place.line);
    else if (place.file)
        used = snprintf(text, (size_t)room, "%.*s: ", BO_AT_MOST(500, place.file));
    if (vsnprintf(text + used, (size_t)(room - used), format, args) >= room - used)
        text[bo_fitting(text, room - 2)] = '\0';
    err->status = status;
    err->line = place.line;
    return status;
}

bo_status bo_fail(bo_error *err, bo_status status, bo_place place, const char *format, ...) {
    va_list args;
    va_start(args, format);
    bo_vfail(err, status, place, format, args);
    va_end(args);
    return status;
}

const char *bo_error_cause(const bo_error *err, const char *file) {
    bo_error place;
    bo_fail(&place, err->status, (bo_place){file, err->line}, "%s", "");
    size_t length = strlen(place.message);
    return strncmp(err->message, place.message, length) == 0 ? err->message + length : err->message;
}

bo_status bo_fail_memory(bo_error *err) {
    return bo_fail(err, BO_ERROR_MEMORY, BO_NOWHERE, "out of memory");
}
