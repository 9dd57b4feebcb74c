# Lets what we ship run on an older Linux than the one that builds it.
# scripts/pack.sh reads this number, and checks each file against it.
set(CILICA_OLDEST_GLIBC 2.28)
option(CILICA_PORTABLE "Link for glibc ${CILICA_OLDEST_GLIBC}. This is written against Debian 12's libraries" OFF)

# cilica_make_portable(<target>)
#
# Links a program or shared library so that it needs no libstdc++, and no more of glibc than the oldest has.
function(cilica_make_portable target)
  if(CILICA_SANITIZERS)
    return()
  endif()
  target_link_options(${target} PRIVATE -static-libstdc++ -static-libgcc
                      LINKER:--exclude-libs,ALL,--gc-sections)
  if(NOT CILICA_PORTABLE)
    return()
  endif()
  # libstdc++ and libgcc come last on the command line, too late to pull what they need out of our archive.
  target_link_options(${target} PRIVATE LINKER:--undefined=arc4random,--wrap=__libc_start_main
                      "-L${PROJECT_BINARY_DIR}/old_glibc")
  # libmvec, which -lm brings along unused, refers to more than the stand-ins offer.
  target_link_options(${target} PRIVATE LINKER:--allow-shlib-undefined)
  add_dependencies(${target} cilica_old_m cilica_old_pthread cilica_old_dl)
  # As flags, so that CMake leaves the stand-ins' folder out of the run path.
  target_link_libraries(${target} PRIVATE cilica_old_glibc
    -Wl,--push-state,--no-as-needed,-lcilica_old_m,-lcilica_old_pthread,-lcilica_old_dl,--pop-state)
endfunction()

if(NOT CILICA_PORTABLE)
  return()
endif()

# Defines cilica_old_<name>: a stand-in for the oldest glibc's library <soname>, used only to link.
#
# glibc keeps every version of a function, but a linker takes the newest. The stand-in offers each function of today's
# <source> library that matches <pattern> in its newest version that is old enough, and under its old library's name.
function(_cilica_add_glibc_stand_in name soname source pattern)
  find_library(CILICA_GLIBC_${name} ${source} REQUIRED)
  execute_process(COMMAND "${CMAKE_NM}" --dynamic --defined-only "${CILICA_GLIBC_${name}}"
                  OUTPUT_VARIABLE table COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCHALL " [TWi] ${pattern}@+GLIBC_[0-9.]+" entries "${table}")
  list(TRANSFORM entries REPLACE " . (.+[^@])@+GLIBC_" "\\1@")
  list(SORT entries COMPARE NATURAL ORDER DESCENDING)

  foreach(entry IN LISTS entries)
    string(REGEX MATCH "(.+)@(.+)" _ "${entry}")
    set(function "${CMAKE_MATCH_1}")
    set(version "${CMAKE_MATCH_2}")
    if(version VERSION_GREATER CILICA_OLDEST_GLIBC)
      set(changed_${function} ON)
    # Only what has changed since was in libpthread or libdl. libm's stand-in hides the real one, so it has everything.
    elseif(NOT seen_${function} AND (changed_${function} OR soname STREQUAL source))
      set(seen_${function} ON)
      list(APPEND versions ${version})
      string(APPEND functions_${version} " ${function};")
      string(APPEND code ".globl ${function}\n.type ${function}, %function\n${function}: nop\n")
    endif()
  endforeach()
  list(REMOVE_DUPLICATES versions)
  foreach(version IN LISTS versions)
    string(APPEND script "GLIBC_${version} {${functions_${version}} };\n")
  endforeach()

  set(stem "${PROJECT_BINARY_DIR}/old_glibc/${name}")
  file(CONFIGURE OUTPUT "${stem}.S" CONTENT "${code}.section .note.GNU-stack, \"\", %progbits\n")
  file(CONFIGURE OUTPUT "${stem}.map" CONTENT "${script}")
  add_library(cilica_old_${name} MODULE EXCLUDE_FROM_ALL "${stem}.S")
  target_link_options(cilica_old_${name} PRIVATE -nostdlib "LINKER:-soname,${soname},--version-script=${stem}.map")
  set_target_properties(cilica_old_${name} PROPERTIES
    LINKER_LANGUAGE C LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/old_glibc")
  set(versions_of_${name} "${versions}" PARENT_SCOPE)
endfunction()

_cilica_add_glibc_stand_in(m libm.so.6 libm.so.6 "[A-Za-z0-9_]+")
_cilica_add_glibc_stand_in(pthread libpthread.so.0 libc.so.6 "_*(pthread|sem)_[a-z_]+")
_cilica_add_glibc_stand_in(dl libdl.so.2 libc.so.6 "dl[a-z0-9]+")

# The first version that glibc had for this processor.
list(SORT versions_of_dl COMPARE NATURAL)
list(GET versions_of_dl 0 first_glibc)

set(old_glibc "${CMAKE_CURRENT_LIST_DIR}/../native/src/platform/old_glibc")
add_library(cilica_old_glibc STATIC EXCLUDE_FROM_ALL "${old_glibc}/newer_functions.c" "${old_glibc}/start.c")
target_compile_definitions(cilica_old_glibc PRIVATE _GNU_SOURCE CILICA_FIRST_GLIBC="GLIBC_${first_glibc}")
