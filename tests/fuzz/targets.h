// Each target feeds one of our parsers. Anything but success or a user's error is a finding.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

struct Target {
  std::string_view name;
  void (*run)(const std::string& input);
  std::vector<std::string> (*seeds)();  ///< Made from what the build has made.
};

const std::vector<Target>& targets();

/// Swaps and drops whole nodes, since few changes of bytes leave JSON valid.
std::string mutate_python_tree(const std::string& input, unsigned seed);
