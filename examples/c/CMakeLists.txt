add_executable(saxpy_example saxpy.c)
set_target_properties(saxpy_example PROPERTIES OUTPUT_NAME saxpy C_STANDARD 99 C_EXTENSIONS OFF)
target_link_libraries(saxpy_example PRIVATE cilica)
