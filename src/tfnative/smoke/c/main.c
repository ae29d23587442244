/* Usage: smoke FOLDER SECONDS
 *
 * FOLDER/job lists checks as NUL-terminated words: for each, the number of its words, its name,
 * and its arguments. TensorFlow is loaded once, and each check runs in a fork, so that a crash or
 * a hang fails that check alone. Check N leaves N.out (its result or reason), N.log and N.status.
 */
#define _GNU_SOURCE
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "smoke.h"

enum { FAILED = 70, SKIPPED = 77 };

static const struct {
  const char* name;
  void (*run)(void);
} checks[] = {{"load", check_load}, {"op", check_op}};

TF_Status* status;
FILE* result;
static const char* cursor;

static void __attribute__((noreturn)) finish(int code) {
  fflush(NULL);
  _exit(code);
}

#define END_WITH(code)                \
  va_list arguments;                  \
  va_start(arguments, format);        \
  vfprintf(result, format, arguments); \
  finish(code)

void fail(const char* format, ...) { END_WITH(FAILED); }
void skip(const char* format, ...) { END_WITH(SKIPPED); }

void expect_ok(const char* what) {
  if (TF_GetCode(status) != TF_OK) fail("%s: %s", what, TF_Message(status));
}

const char* next_word(void) {
  const char* word = cursor;
  cursor += strlen(word) + 1;
  return word;
}

long next_number(void) { return strtol(next_word(), NULL, 10); }

void put_hex(const void* data, size_t size) {
  for (size_t i = 0; i < size; ++i) fprintf(result, "%02x", ((const unsigned char*)data)[i]);
}

static FILE* create(const char* folder, int index, const char* suffix) {
  char* path;
  FILE* file = asprintf(&path, "%s/%d.%s", folder, index, suffix) < 0 ? NULL : fopen(path, "w");
  if (!file) perror(folder), exit(1);
  return file;
}

static void run_check(const char* folder, int index, int seconds) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
  alarm(seconds);
  result = create(folder, index, "out");
  dup2(fileno(create(folder, index, "log")), STDERR_FILENO);
  dup2(STDERR_FILENO, STDOUT_FILENO);
  status = TF_NewStatus();
  const char* name = next_word();
  for (size_t i = 0; i < sizeof checks / sizeof *checks; ++i) {
    if (strcmp(name, checks[i].name) == 0) checks[i].run(), finish(0);
  }
  fail("no such check: %s", name);
}

int main(int argc, char** argv) {
  if (argc != 3 || chdir(argv[1]) != 0) return 2;
  FILE* file = fopen("job", "r");
  if (!file) return 2;
  fseek(file, 0, SEEK_END);
  const size_t size = ftell(file);
  char* job = malloc(size);
  rewind(file);
  if (fread(job, 1, size, file) != size) return 2;
  fclose(file);

  cursor = job;
  for (int index = 0; cursor < job + size; ++index) {
    long words = next_number();
    const pid_t child = fork();
    if (child == 0) run_check(".", index, atoi(argv[2]));
    int state;
    if (child < 0 || waitpid(child, &state, 0) < 0) return perror("fork"), 1;
    file = create(".", index, "status");
    fprintf(file, "%d", WIFSIGNALED(state) ? -WTERMSIG(state) : WEXITSTATUS(state));
    fclose(file);
    while (words--) next_word();
  }
  finish(0);
}
