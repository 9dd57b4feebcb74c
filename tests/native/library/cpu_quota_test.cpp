#include "platform/cpu_quota.h"

#include <gtest/gtest.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <map>

namespace {

/// The quota on a machine that has just these files. Their formats are those of the kernel's cgroup documentation.
std::optional<int64_t> quota_with(const std::string& groups, const std::map<std::string, std::string>& limits) {
  const std::filesystem::path root = testing::TempDir() + "cilica-quota-" + std::to_string(getpid());
  const auto write = [](const std::filesystem::path& file, const std::string& text) {
    std::filesystem::create_directories(file.parent_path());
    std::ofstream(file) << text << '\n';
  };
  write(root / "proc/self/cgroup", groups);
  for (const auto& [file, text] : limits) write(root / "sys/fs/cgroup" / file, text);
  const std::optional<int64_t> quota = cilica::platform::cpu_quota(root);
  std::filesystem::remove_all(root);
  return quota;
}

TEST(CpuQuota, IsRoundedUp) {
  EXPECT_EQ(quota_with("0::/", {{"cpu.max", "200000 100000"}}), 2);
  EXPECT_EQ(quota_with("0::/", {{"cpu.max", "250000 100000"}}), 3);
  EXPECT_EQ(quota_with("0::/", {{"cpu.max", "1000 100000"}}), 1);
}

TEST(CpuQuota, IsTheLeastOfAGroupAndItsParents) {
  const std::string group = "0::/work.slice/a:b.service";
  const auto nested = [&](const char* parent, const char* own) {
    return quota_with(group, {{"work.slice/cpu.max", parent}, {"work.slice/a:b.service/cpu.max", own}});
  };
  EXPECT_EQ(nested("max 100000", "400000 100000"), 4);
  EXPECT_EQ(nested("300000 100000", "max 100000"), 3);
  EXPECT_EQ(nested("300000 100000", "400000 100000"), 3);
  EXPECT_EQ(nested("max 100000", "max 100000"), std::nullopt);
}

TEST(CpuQuota, IsReadFromVersion1) {
  const std::string groups = "5:cpuset:/other\n4:cpu,cpuacct:/docker/1f\n0::/";
  const auto in = [&](const std::string& folder, const char* quota) {
    return quota_with(groups, {{folder + "/cpu.cfs_quota_us", quota}, {folder + "/cpu.cfs_period_us", "50000"}});
  };
  EXPECT_EQ(in("cpu/docker/1f", "200000"), 4);
  EXPECT_EQ(in("cpu", "100000"), 2);
  EXPECT_EQ(in("cpu", "-1"), std::nullopt);
  EXPECT_EQ(in("cpu/other", "100000"), std::nullopt);
}

TEST(CpuQuota, IsAbsentWhereTheFilesMakeNoSense) {
  EXPECT_EQ(cilica::platform::cpu_quota("/no such folder"), std::nullopt);
  EXPECT_EQ(quota_with("nonsense\n\n0::", {{"cpu.max", "100000 0"}}), std::nullopt);
}

}  // namespace
