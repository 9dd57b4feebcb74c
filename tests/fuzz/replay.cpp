// A short run of every target that needs no libFuzzer: its past findings, then its seeds with seeded changes.
#include <gtest/gtest.h>

#include <fstream>
#include <random>

#include "targets.h"

namespace {

TEST(Fuzz, NoInputIsOurFault) {
  constexpr size_t kChanges = 150;
  for (const Target& target : targets()) {
    const std::vector<std::string> seeds = target.seeds();
    ASSERT_FALSE(seeds.empty()) << target.name;
    for (const auto& finding : std::filesystem::directory_iterator(FINDINGS)) {
      std::ifstream file(finding.path(), std::ios::binary);
      if (finding.path().extension() == "." + std::string(target.name))
        target.run({std::istreambuf_iterator<char>(file), {}});
    }
    std::minstd_rand random(1);  // NOLINT(bugprone-random-generator-seed)
    for (size_t change = 0; change < kChanges; ++change) {
      std::string input = seeds[change % seeds.size()];
      if (target.name == "python") {
        input = mutate_python_tree(input, random());
      } else {
        input[random() % input.size()] = static_cast<char>(random());
      }
      target.run(input);
    }
  }
}

}  // namespace
