cilica_add_dotnet_project(bench_visual_basic VisualBasic/VisualBasicLaunch.vbproj DEPENDS cilica_dotnet)
file(GLOB kernel_twins CONFIGURE_DEPENDS Contenders/*.py Interfaces/*.py Peers/*.cl Peers/*.cu Peers/*.py)
cilica_add_dotnet_program(bench Benchmarks.csproj DEPENDS bench_visual_basic ${kernel_twins})

add_executable(cil_to_ptx EXCLUDE_FROM_ALL startup/cil_to_ptx.c)
target_include_directories(cil_to_ptx PRIVATE "${PROJECT_SOURCE_DIR}/native/include")
target_link_libraries(cil_to_ptx PRIVATE ${CMAKE_DL_LIBS})
set_target_properties(cil_to_ptx PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${bench_DIR}")
add_dependencies(bench cil_to_ptx)
