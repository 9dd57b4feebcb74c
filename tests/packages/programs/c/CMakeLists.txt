cmake_minimum_required(VERSION 3.16)
project(Saxpy C)

find_package(Cilica REQUIRED)
add_executable(saxpy saxpy.c)
target_link_libraries(saxpy PRIVATE Cilica::cilica)
