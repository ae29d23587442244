/* Shared by the checks. Each runs in a process of its own: it passes by returning. */
#ifndef SMOKE_H_
#define SMOKE_H_

#include <stdio.h>

#include "tensorflow/c/c_api.h"
#include "tensorflow/c/eager/c_api.h"

/* The status that all calls use. */
extern TF_Status* status;

/* Where a check writes what it found. */
extern FILE* result;

/* End the check with a reason. */
void fail(const char* format, ...) __attribute__((noreturn, format(printf, 1, 2)));
void skip(const char* format, ...) __attribute__((noreturn, format(printf, 1, 2)));

/* Fail, with TensorFlow's message, unless the last call succeeded. */
void expect_ok(const char* what);

/* The check's arguments, one at a time. */
const char* next_word(void);
long next_number(void);

/* Write bytes to the check's result, as one word. */
void put_hex(const void* data, size_t size);

void check_load(void);
void check_op(void);

#endif
