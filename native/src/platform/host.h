// Facts about the machine that we run on.
#pragma once

#include <cstdint>
#include <string>

namespace cilica::platform {

/// The cores that this process may use, by its affinity and its container's quota.
uint32_t core_count();

/// Lets this thread run on all of the process's cores. It starts with its creator's, which may be pinned to one.
void use_process_cores();

std::string cpu_name();

/// LLVM feature names on a host where LLVM cannot find them out; otherwise empty.
std::string cpu_features();

uint64_t memory_bytes();
uint64_t free_memory_bytes();

/// Empty when the variable is not set.
std::string environment_variable(const char* name);

}  // namespace cilica::platform
