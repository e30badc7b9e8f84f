/* Whole files, on POSIX. Both functions return 0, or the errno of what went wrong. */
#ifndef ENGINE_FILES_H
#define ENGINE_FILES_H

#include <stddef.h>

/* The caller frees `*data`, also after a failure. */
int file_read(const char *path, char **data, size_t *size);

/* Whenever the power fails, the file holds all of its old contents or all of the new. */
int file_replace(const char *path, const char *data, size_t size);

#endif
