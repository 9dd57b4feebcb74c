find_path(CILICA_OPENCL_HEADERS CL/cl.h REQUIRED)

add_library(cilica SHARED
  src/abi/devices.cpp
  src/abi/errors.cpp
  src/abi/handles.cpp
  src/abi/kernels.cpp
  src/abi/memory.cpp
  src/abi/module_files.cpp
  src/abi/sharing.cpp
  src/backends/cpu/cpu_code.cpp
  src/backends/cpu/cpu_device.cpp
  src/backends/cpu/thread_pool.cpp
  src/backends/cuda/cuda_code.cpp
  src/backends/cuda/cuda_context.cpp
  src/backends/cuda/cuda_device.cpp
  src/backends/cuda/cuda_queue.cpp
  src/backends/cuda/ptx_entries.cpp
  src/backends/opencl/opencl_api.cpp
  src/backends/opencl/opencl_code.cpp
  src/backends/opencl/opencl_device.cpp
  src/backends/opencl/opencl_library.cpp
  src/backends/opencl/opencl_memory.cpp
  src/backends/opencl/opencl_queue.cpp
  src/backends/source_tokens.cpp
  src/core/arguments.cpp
  src/core/buffer.cpp
  src/core/device.cpp
  src/core/fault.cpp
  src/core/kernel.cpp
  src/core/launch.cpp
  src/core/loop_plan.cpp
  src/core/module.cpp
  src/core/registry.cpp
  src/core/staging.cpp
  src/core/stream.cpp
  src/core/values.cpp
  src/module/recorded_module.cpp
  src/platform/files.cpp
  src/platform/fork.cpp
  src/platform/host.cpp
  src/platform/host_memory.cpp
  src/platform/read_memory.cpp
  src/platform/shared_library.cpp
  src/platform/threads.cpp
  src/text/formatter.cpp
  src/text/log_reader.cpp
  src/text/number.cpp
  src/text/print_handler.cpp
  src/text/printf.cpp
)
target_include_directories(cilica PUBLIC include PRIVATE src)
target_include_directories(cilica SYSTEM PRIVATE "${CILICA_OPENCL_HEADERS}")
target_compile_definitions(cilica PRIVATE CILICA_VERSION="${PROJECT_VERSION}")
target_link_libraries(cilica PRIVATE cilica_translator fmt::fmt-header-only)

# nodelete: worker threads and per-thread destructors run our code until the process ends.
set(exports "${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
target_link_options(cilica PRIVATE
  -static-libstdc++ -static-libgcc
  "LINKER:--version-script=${exports}" LINKER:--gc-sections LINKER:--as-needed LINKER:-z,defs LINKER:-z,nodelete
)
set_target_properties(cilica PROPERTIES
  LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib"
  LINK_DEPENDS "${exports}"
  PUBLIC_HEADER include/cilica.h
)

install(TARGETS cilica LIBRARY DESTINATION lib PUBLIC_HEADER DESTINATION include)
