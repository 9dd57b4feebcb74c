include(Embed)
include(Llvm)

add_subdirectory(corelib)
add_subdirectory(devicelib)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS cil/*.cpp kernel/*.cpp library/*.cpp metadata/*.cpp passes/*.cpp
     python/*.cpp recording/*.cpp targets/*.cpp)
add_library(cilica_translator STATIC kernel.cpp program.cpp ${sources})
target_include_directories(cilica_translator PUBLIC include PRIVATE .)
target_link_libraries(cilica_translator PRIVATE cilica_llvm)
# libstdc++ 12 uses a deprecated function of its own in std::stable_sort, which clang reports.
target_compile_options(cilica_translator PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:-Wno-deprecated-declarations>")

add_dependencies(cilica_translator cilica_corelib cilica_devicelib)
cilica_embed(cilica_translator cilica_corelib "${CMAKE_CURRENT_BINARY_DIR}/corelib/Cilica.Corelib.dll")
cilica_embed(cilica_translator cilica_devicelib "${CMAKE_CURRENT_BINARY_DIR}/devicelib/devicelib.bc")
