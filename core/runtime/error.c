#include "error.h"

#include <stdio.h>

const char *bo_status_name(bo_status status) {
    static const char *const names[] = {"ok",    "memory", "syntax",  "invalid", "unknown", "type",
                                        "cycle", "limit",  "version", "damaged", "stopped"};
    return (size_t)status < sizeof names / sizeof *names ? names[status] : "invalid";
}

bo_status bo_vfail(bo_error *err, bo_status status, bo_place place, const char *format,
                   va_list args) {
    if (!err)
        return status;
    int used = 0;
    if (place.file && place.line)
        used = snprintf(err->message, sizeof err->message, "%.500s:%d: ", place.file, place.line);
    else if (place.file)
        used = snprintf(err->message, sizeof err->message, "%.500s: ", place.file);
    (void)vsnprintf(err->message + used, sizeof err->message - (size_t)used, format, args);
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

bo_status bo_fail_memory(bo_error *err) {
    return bo_fail(err, BO_ERROR_MEMORY, BO_NOWHERE, "out of memory");
}
