# The library exports the functions of its header and SWIG's glue, and needs only glibc.
# Takes LIBRARY, HEADER, NM and READELF.
execute_process(COMMAND "${NM}" --dynamic --defined-only --format=just-symbols "${LIBRARY}"
                OUTPUT_VARIABLE exported COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "[^\n]+" exported "${exported}")
list(FILTER exported EXCLUDE REGEX "^CSharp_")
list(SORT exported)

file(READ "${HEADER}" header)
string(REGEX MATCHALL "\nCILICA_API [^(]+" declared "${header}")
list(TRANSFORM declared REPLACE ".* " "")
list(SORT declared)
if(NOT declared OR NOT exported STREQUAL declared)
  message(FATAL_ERROR "The header declares\n${declared}\nbut the library exports\n${exported}")
endif()

execute_process(COMMAND "${READELF}" --dynamic "${LIBRARY}" OUTPUT_VARIABLE dynamic COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "Shared library: .[A-Za-z0-9_.+-]+" needed "${dynamic}")
list(TRANSFORM needed REPLACE "Shared library: ." "")
set(others ${needed})
list(FILTER others EXCLUDE REGEX "^(lib(c|m|dl|pthread)\\.so|ld-linux)")
if(NOT needed OR others)
  message(FATAL_ERROR "The library needs: ${needed}")
endif()
