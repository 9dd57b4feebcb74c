find_path(CILICA_OPENCL_HEADERS CL/cl.h REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
add_library(cilica SHARED ${sources})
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
