set(runtime "${PROJECT_SOURCE_DIR}/native")
add_executable(cilica-mono main.cpp runtime.cpp "${runtime}/src/platform/fork.cpp"
               "${runtime}/src/platform/helper_process.cpp" "${runtime}/src/platform/shared_library.cpp")
target_include_directories(cilica-mono PRIVATE "${runtime}/include" "${runtime}/src")
target_link_libraries(cilica-mono PRIVATE fmt::fmt-header-only ${CMAKE_DL_LIBS})
cilica_make_portable(cilica-mono)

# The library looks for it in its own folder.
set_target_properties(cilica-mono PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
add_dependencies(cilica cilica-mono)
install(TARGETS cilica-mono RUNTIME DESTINATION lib COMPONENT native)
