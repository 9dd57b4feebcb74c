/* Runs `static void Saxpy(float a, float[] x, float[] y)` from a .NET assembly on the best device present.
 *
 *     cc saxpy.c -lcilica -o saxpy && ./saxpy Kernels.dll
 */
#include <cilica.h>
#include <stdio.h>
#include <stdlib.h>

enum { COUNT = 1000, BLOCK = 128 };

static void check(cilica_status status) {
  if (status == CILICA_OK) return;
  fprintf(stderr, "%s\n", cilica_last_error());
  exit(EXIT_FAILURE);
}

int main(int argc, char** argv) {
  if (argc != 2) {
    fprintf(stderr, "Usage: saxpy ASSEMBLY\n");
    return EXIT_FAILURE;
  }

  cilica_device device;
  cilica_stream stream;
  cilica_device_properties properties = {.struct_size = sizeof properties};
  check(cilica_device_open(CILICA_DEVICE_ANY, 0, &device));
  check(cilica_device_get_properties(device, &properties));
  check(cilica_device_get_stream(device, &stream));

  cilica_module module;
  cilica_kernel kernel;
  const cilica_assembly_descriptor assembly = {.struct_size = sizeof assembly, .path = argv[1]};
  check(cilica_module_open_assembly(&assembly, &module));
  check(cilica_kernel_create(module, "Saxpy", &kernel));

  float a = 2;
  float x[COUNT];
  float y[COUNT];
  for (int i = 0; i < COUNT; ++i) x[i] = y[i] = (float)i;

  /* An array can live in a buffer on the device, as x does here, or be given as host memory, as y is. */
  cilica_buffer buffer;
  check(cilica_buffer_create(device, sizeof x, 0, &buffer));
  check(cilica_buffer_write(stream, buffer, 0, x, sizeof x));
  const cilica_argument arguments[] = {
      {.type = CILICA_TYPE_FLOAT32, .data = &a},
      {.type = CILICA_TYPE_FLOAT32, .rank = 1, .length0 = COUNT, .buffer = buffer},
      {.type = CILICA_TYPE_FLOAT32, .rank = 1, .length0 = COUNT, .data = y},
  };
  const cilica_launch_descriptor launch = {.struct_size = sizeof launch,
                                           .grid = {(COUNT + BLOCK - 1) / BLOCK, 1, 1},
                                           .block = {BLOCK, 1, 1},
                                           .argument_count = 3,
                                           .arguments = arguments};
  check(cilica_launch(stream, kernel, &launch));

  int right = 0;
  for (int i = 0; i < COUNT; ++i) right += y[i] == (float)(3 * i);
  printf("%s: %d of %d results are right\n", properties.name, right, COUNT);

  const cilica_handle handles[] = {buffer, kernel, module, stream, device};
  for (size_t i = 0; i < sizeof handles / sizeof *handles; ++i) check(cilica_release(handles[i]));
  return right == COUNT ? EXIT_SUCCESS : EXIT_FAILURE;
}
