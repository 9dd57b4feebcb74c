cilica_add_dotnet_project(command_sample sample/CommandSample.csproj DEPENDS cilica_dotnet absent_assembly)

# The disk cache's store is not part of the ABI, so its sources are compiled in.
set(runtime "${PROJECT_SOURCE_DIR}/native/src")
add_executable(command_tests command_test.cpp disk_cache_test.cpp mono_test.cpp "${runtime}/module/disk_cache.cpp"
               "${runtime}/platform/host.cpp" "${runtime}/platform/private_folder.cpp"
               "${runtime}/platform/cpu_quota.cpp" "${runtime}/platform/this_library.cpp")
add_dependencies(command_tests cilica-command command_sample)
target_include_directories(command_tests PRIVATE .. "${runtime}")
target_compile_options(command_tests PRIVATE -O0)
target_compile_definitions(command_tests PRIVATE
  "COMMAND=\"$<TARGET_FILE:cilica-command>\""
  "SAMPLE_FOLDER=\"${CILICA_DOTNET_BIN}/CommandSample/release\""
  "ABSENT_ASSEMBLY=\"${CILICA_DOTNET_BIN}/Absent/release/Absent.dll\"")
target_link_libraries(command_tests PRIVATE cilica cilica_translator fmt::fmt-header-only GTest::gtest_main)
target_link_options(command_tests PRIVATE LINKER:--build-id)

add_test(NAME command COMMAND command_tests --gtest_filter=Command.*)
add_test(NAME mono COMMAND command_tests --gtest_filter=Hosting.*)
add_test(NAME disk_cache COMMAND command_tests --gtest_filter=DiskCache.*)
set_tests_properties(command mono disk_cache PROPERTIES TIMEOUT 120)
