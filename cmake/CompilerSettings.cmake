if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

add_compile_options("$<$<COMPILE_LANGUAGE:C,CXX>:-Wall;-Wextra;-ffunction-sections;-fdata-sections>")
add_compile_definitions(_FILE_OFFSET_BITS=64)

find_package(fmt REQUIRED)

set(CILICA_SANITIZERS "" CACHE STRING "What to pass to Clang's -fsanitize")
if(CILICA_SANITIZERS)
  # LLVM has no type information to check against.
  add_compile_options("$<$<COMPILE_LANGUAGE:C,CXX>:-fsanitize=${CILICA_SANITIZERS};-fno-sanitize=vptr,function>"
                      "$<$<COMPILE_LANGUAGE:C,CXX>:-fno-sanitize-recover=all;-O1;-gline-tables-only>")
  add_link_options(-fsanitize=${CILICA_SANITIZERS} -fno-sanitize=vptr,function)
endif()
