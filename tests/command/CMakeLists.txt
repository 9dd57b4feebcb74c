cilica_add_dotnet_project(command_sample sample/CommandSample.csproj DEPENDS cilica_dotnet absent_assembly)

# The disk cache's store is not part of the ABI, so its sources are compiled in.
set(runtime "${PROJECT_SOURCE_DIR}/native/src")
add_library(disk_cache STATIC "${runtime}/module/disk_cache.cpp" "${runtime}/platform/host.cpp"
            "${runtime}/platform/private_folder.cpp" "${runtime}/platform/cpu_quota.cpp"
            "${runtime}/platform/this_library.cpp")
target_include_directories(disk_cache PUBLIC "${runtime}")
target_compile_options(disk_cache PRIVATE -O0)
target_link_libraries(disk_cache PUBLIC cilica cilica_translator fmt::fmt-header-only)
target_link_options(disk_cache INTERFACE LINKER:--build-id)

add_executable(command_tests command_test.cpp disk_cache_test.cpp mono_test.cpp)
add_dependencies(command_tests cilica-command command_sample)
target_include_directories(command_tests PRIVATE ..)
target_compile_options(command_tests PRIVATE -O0)
target_compile_definitions(command_tests PRIVATE
  "COMMAND=\"$<TARGET_FILE:cilica-command>\""
  "SAMPLE_FOLDER=\"${CILICA_DOTNET_BIN}/CommandSample/release\""
  "ABSENT_ASSEMBLY=\"${CILICA_DOTNET_BIN}/Absent/release/Absent.dll\"")
target_link_libraries(command_tests PRIVATE disk_cache GTest::gtest_main)

add_test(NAME command COMMAND command_tests --gtest_filter=Command.*)
add_test(NAME mono COMMAND command_tests --gtest_filter=Hosting.*)
add_test(NAME disk_cache COMMAND command_tests --gtest_filter=DiskCache.*)
set_tests_properties(command mono disk_cache PROPERTIES TIMEOUT 120)
