find_path(CILICA_OPENCL_HEADERS CL/cl.h REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
add_library(cilica SHARED ${sources})
target_include_directories(cilica PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>" PRIVATE src)
target_include_directories(cilica SYSTEM PRIVATE "${CILICA_OPENCL_HEADERS}")
target_compile_definitions(cilica PRIVATE CILICA_VERSION="${PROJECT_VERSION}")
target_link_libraries(cilica PRIVATE cilica_translator fmt::fmt-header-only)

# nodelete: worker threads and per-thread destructors run our code until the process ends.
# build-id: it is part of every key of the disk cache.
set(exports "${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
target_link_options(cilica PRIVATE
  "LINKER:--version-script=${exports}" LINKER:--as-needed LINKER:-z,nodelete LINKER:--build-id
)
# A sanitizer's functions are in the program.
if(NOT CILICA_SANITIZERS)
  target_link_options(cilica PRIVATE LINKER:-z,defs)
endif()
cilica_make_portable(cilica)
set_target_properties(cilica PROPERTIES
  SOVERSION ${PROJECT_VERSION_MAJOR}
  LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib"
  LINK_DEPENDS "${exports}"
  PUBLIC_HEADER include/cilica.h
)

install(TARGETS cilica EXPORT Cilica LIBRARY DESTINATION lib COMPONENT native
        PUBLIC_HEADER DESTINATION include COMPONENT native INCLUDES DESTINATION include)
