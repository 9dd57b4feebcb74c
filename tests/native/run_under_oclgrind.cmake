# Runs the OpenCL conformance tests in the Oclgrind simulator, and fails on anything that it reports.
# Takes TESTS, the executable, and OCLGRIND, the simulator's ICD library.
set(log "${CMAKE_CURRENT_BINARY_DIR}/oclgrind.log")
set(ENV{OCL_ICD_VENDORS} "${OCLGRIND}")
set(ENV{OCLGRIND_DATA_RACES} 1)
set(ENV{OCLGRIND_LOG} "${log}")
# Its optimiser makes calls, such as llvm.ctpop, that it cannot then run.
set(ENV{OCLGRIND_BUILD_OPTIONS} -cl-opt-disable)
set(ENV{CILICA_TEST_REQUIRE} opencl)

function(simulate)
  file(REMOVE "${log}")
  execute_process(COMMAND "${TESTS}" --gtest_brief=1 ${ARGN} COMMAND_ERROR_IS_FATAL ANY)
  file(READ "${log}" reports)
  set(reports "${reports}" PARENT_SCOPE)
endfunction()

simulate(--gtest_also_run_disabled_tests --gtest_filter=*DISABLED_Races/opencl0)
if(NOT reports MATCHES "data race")
  message(FATAL_ERROR "Oclgrind missed a deliberate race, so its silence would mean nothing.")
endif()

# The simulator keeps one unguarded state for all host threads, so it cannot judge a test that uses several.
simulate(--gtest_filter=*/opencl0-*ManyThreads*)
if(NOT reports STREQUAL "")
  message(FATAL_ERROR "Oclgrind reported:\n${reports}")
endif()
