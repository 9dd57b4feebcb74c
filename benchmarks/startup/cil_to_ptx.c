/* Prints the milliseconds from before the library is loaded until it has given the PTX of one kernel. */
#include <dlfcn.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

#include "cilica.h"

#define CALL(function, ...) ((__typeof__(&(function)))dlsym(library, #function))(__VA_ARGS__)

static double now_in_milliseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static int fail(const char* message) {
  fprintf(stderr, "%s\n", message);
  return 1;
}

int main(int argc, char** argv) {
  if (argc != 4) return fail("usage: cil_to_ptx LIBRARY ASSEMBLY KERNEL");

  const double start = now_in_milliseconds();
  void* library = dlopen(argv[1], RTLD_LAZY);
  if (!library) return fail(dlerror());

  const cilica_assembly_descriptor assembly = {.struct_size = sizeof assembly, .path = argv[2]};
  cilica_module module = 0;
  cilica_kernel kernel = 0;
  const char* ptx = NULL;
  if (CALL(cilica_module_open_assembly, &assembly, &module) != CILICA_OK ||
      CALL(cilica_kernel_create, module, argv[3], &kernel) != CILICA_OK ||
      CALL(cilica_kernel_get_code, kernel, CILICA_LANGUAGE_PTX, 0, &ptx) != CILICA_OK) {
    return fail(CALL(cilica_last_error));
  }
  const double elapsed = now_in_milliseconds() - start;

  if (!strstr(ptx, ".entry")) return fail("The PTX holds no kernel.");
  printf("%f\n", elapsed);
  return 0;
}
