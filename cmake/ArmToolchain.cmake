# Cross-compiles with the host's clang against the Debian packages that scripts/sysroot.sh unpacks.
# CILICA_ARM is Debian's name for the processor: armhf or arm64.
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES CILICA_ARM)

set(CMAKE_SYSTEM_NAME Linux)
if(CILICA_ARM STREQUAL "armhf")
  set(CMAKE_SYSTEM_PROCESSOR armv7l)
  set(CMAKE_LIBRARY_ARCHITECTURE arm-linux-gnueabihf)
  # The Odroid XU4's processor.
  set(CILICA_QEMU qemu-arm -cpu cortex-a15)
elseif(CILICA_ARM STREQUAL "arm64")
  set(CMAKE_SYSTEM_PROCESSOR aarch64)
  set(CMAKE_LIBRARY_ARCHITECTURE aarch64-linux-gnu)
  # The Raspberry Pi 4's, which has no more than ARMv8.0.
  set(CILICA_QEMU qemu-aarch64 -cpu cortex-a72)
else()
  message(FATAL_ERROR "Set CILICA_ARM to armhf or arm64.")
endif()
foreach(language C CXX ASM)
  set(CMAKE_${language}_COMPILER_TARGET ${CMAKE_LIBRARY_ARCHITECTURE})
endforeach()

cmake_path(SET CMAKE_SYSROOT NORMALIZE "${CMAKE_CURRENT_LIST_DIR}/../build/tools/sysroot-${CILICA_ARM}")
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)

set(CMAKE_CROSSCOMPILING_EMULATOR ${CILICA_QEMU} -L "${CMAKE_SYSROOT}")
