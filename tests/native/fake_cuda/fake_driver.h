// The controls of a stand-in for libcuda.so.1. It runs no kernel: it watches how it is called, and fails on demand.
#pragma once

#include <array>
#include <map>
#include <string>
#include <vector>

struct FakeDriver {
  static constexpr int kFutureDevice = 1;  ///< Of compute capability 25.0.
  static constexpr int kSpareDevice = 2;

  int version = 12040;
  size_t memory_bytes = 1 << 30;
  bool takes_binaries = true;
  std::map<std::string, int> failures;  ///< What a function returns instead of doing its work.
  int calls_until_failure = 0;          ///< If above zero, that call finds no memory. Calls that clean up are spared.

  std::vector<std::string> violations;  ///< Of the real driver's rules.
  int live_objects = 0;
  void* current_context = nullptr;
  int retained_contexts = 0;

  std::vector<std::string> trace;  ///< Launches and waits between streams, as "launch on S" and "S waits for S".

  std::string last_ptx;
  std::array<unsigned, 7> last_launch{};  ///< The grid, the block and the dynamic shared bytes.
  std::vector<size_t> argument_sizes;     ///< How much of each kernel argument to record.
  std::vector<std::string> last_arguments;
};

[[gnu::visibility("default")]] FakeDriver& fake_driver();
