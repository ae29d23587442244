/* Usage: smoke FOLDER SECONDS WORKERS
 *
 * FOLDER/job lists checks as NUL-terminated words: for each, the number of its words, its name,
 * and its arguments. TensorFlow is loaded once, and each check runs in a fork, so that a crash or
 * a hang fails that check alone. Check N works in FOLDER/N, and leaves N.out (its result or
 * reason), N.log and N.status.
 */
#include <dlfcn.h>
#include <errno.h>
#include <signal.h>
#include <stdarg.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "smoke.h"

/* A library that calls exit(0) has not passed. */
enum { PASSED = 69, FAILED = 70, SKIPPED = 77 };
enum { MAX_CHECKS = 256, MAX_FILE = 1 << 28 };

static struct {
  const char* name;
  void (*run)(void);
} checks[MAX_CHECKS];
static int check_count;

TF_Status* status;
FILE* result;
static const char* cursor;

void add_check(const char* name, void (*run)(void)) {
  checks[check_count].name = name;
  checks[check_count++].run = run;
}

static void __attribute__((noreturn)) end(int code) {
  fflush(NULL);
  _exit(code);
}

#define END_WITH(code)                 \
  va_list arguments;                   \
  va_start(arguments, format);         \
  vfprintf(result, format, arguments); \
  end(code)

void fail(const char* format, ...) { END_WITH(FAILED); }
void skip(const char* format, ...) { END_WITH(SKIPPED); }

const char* next_word(void) {
  const char* word = cursor;
  cursor += strlen(word) + 1;
  return word;
}

long next_number(void) { return strtol(next_word(), NULL, 10); }

int survives(void (*step)(void), const char** output) {
  static char text[1 << 14];
  FILE* log = fopen("step.log", "w+");
  const pid_t child = log ? fork() : -1;
  if (child == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dup2(fileno(result = log), STDERR_FILENO);
    step();
    end(0);
  }
  int state;
  if (child < 0 || waitpid(child, &state, 0) < 0) fail("cannot fork: %s", strerror(errno));
  rewind(log);
  text[fread(text, 1, sizeof text - 1, log)] = 0;
  *output = text;
  return state == 0;
}

/* The handler resets itself, so the instruction is tried again and ends the process. */
#ifdef __x86_64__
__attribute__((force_align_arg_pointer)) /* qemu 7 enters handlers with a misaligned stack. */
#endif
static void show_instruction(int number, siginfo_t* info, void* context) {
  if (info->si_code <= 0) raise(number);
  const unsigned char* code = info->si_addr;
  Dl_info where = {.dli_fname = "generated code"};
  dladdr(code, &where);
  dprintf(STDERR_FILENO, "\nillegal instruction ");
  for (int i = 0; i < 6; ++i) dprintf(STDERR_FILENO, "%02x", code[i]);
  dprintf(STDERR_FILENO, " in %s\n", where.dli_fname);
}

/* Runs before the libraries' constructors, which can crash or hang too. */
static void guard_loading(int argc, char** argv) {
  const struct sigaction action = {.sa_sigaction = show_instruction,
                                   .sa_flags = SA_SIGINFO | SA_RESETHAND | SA_NODEFER};
  sigaction(SIGILL, &action, NULL);
  setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
  if (argc == 4) alarm(atoi(argv[2]));
}
__attribute__((section(".preinit_array"), used)) static void* preinit = guard_loading;

static const char* path_of(int index, const char* suffix) {
  static char path[32];
  snprintf(path, sizeof path, "%d%s", index, suffix);
  return path;
}

static FILE* create(int index, const char* suffix) {
  FILE* file = fopen(path_of(index, suffix), "w");
  if (!file) perror(suffix), end(1);
  return file;
}

static void run_check(int index, int seconds) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  setrlimit(RLIMIT_FSIZE, &(struct rlimit){MAX_FILE, MAX_FILE});
  alarm(seconds);
  result = create(index, ".out");
  dup2(fileno(create(index, ".log")), STDERR_FILENO);
  dup2(STDERR_FILENO, STDOUT_FILENO);
  setvbuf(stdout, NULL, _IONBF, 0);
  if (mkdir(path_of(index, ""), 0700) || chdir(path_of(index, ""))) fail("%s", strerror(errno));
  status = TF_NewStatus();
  const char* name = next_word();
  if (strncmp(name, "gpu.", 4) && strcmp(name, "ops.run")) setenv("CUDA_VISIBLE_DEVICES", "-1", 1);
  for (int i = 0; i < check_count; ++i) {
    if (strcmp(name, checks[i].name) == 0) checks[i].run(), end(PASSED);
  }
  fail("no such check: %s", name);
}

/* Wait for one check, and write down how it ended. */
static void reap(const pid_t* children, int count) {
  int state, index = -1;
  while (index < 0) {
    const pid_t child = wait(&state);
    if (child < 0) perror("wait"), end(1);
    for (index = count - 1; index >= 0 && children[index] != child;) --index;
  }
  FILE* file = create(index, ".status");
  fprintf(file, "%d", WIFSIGNALED(state) ? -WTERMSIG(state) : WEXITSTATUS(state));
  fclose(file);
}

int main(int argc, char** argv) {
  alarm(0);
  if (argc != 4 || chdir(argv[1]) != 0) return 2;
  FILE* file = fopen("job", "r");
  if (!file) return 2;
  fseek(file, 0, SEEK_END);
  const size_t size = ftell(file);
  char* job = malloc(size);
  pid_t* children = calloc(size, sizeof *children);
  rewind(file);
  if (fread(job, 1, size, file) != size) return 2;
  fclose(file);
  fflush(NULL);

  int count = 0, running = 0;
  for (cursor = job; cursor < job + size; ++count, ++running) {
    if (running == atoi(argv[3])) reap(children, count), --running;
    long words = next_number();
    children[count] = fork();
    if (children[count] == 0) run_check(count, atoi(argv[2]));
    if (children[count] < 0) perror("fork"), end(1);
    while (words--) next_word();
  }
  while (running--) reap(children, count);
  end(0);
}
