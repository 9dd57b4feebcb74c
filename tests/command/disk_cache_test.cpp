#include "module/disk_cache.h"

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "fixture.h"

namespace cilica::disk_cache {
namespace {

namespace fs = std::filesystem;

class DiskCache : public InFolder {
 protected:
  [[nodiscard]] fs::path only_entry() const {
    for (const auto& entry : fs::recursive_directory_iterator(folder / "cache")) {
      if (entry.is_regular_file()) return entry;
    }
    return {};
  }

  /// Runs `work` in several processes at once, and counts those that return true.
  template <typename Work>
  static int in_children(int count, Work work) {
    for (int i = 0; i < count; ++i) {
      if (fork() == 0) _exit(work(i) ? 0 : 1);
    }
    int passed = 0;
    for (int status = 0; wait(&status) > 0;) passed += status == 0 ? 1 : 0;
    return passed;
  }

  const Key key = key_of({"a", "bc"});
};

TEST_F(DiskCache, KeepsBytesPrivatelyByKey) {
  EXPECT_FALSE(load(key));
  store(key, std::string("x\0y", 3));
  EXPECT_EQ(load(key), std::string("x\0y", 3));
  EXPECT_FALSE(load(key_of({"ab", "c"})));
  EXPECT_EQ(fs::status(summarize().path).permissions(), fs::perms::owner_all);
  fs::permissions(summarize().path, fs::perms::all);
  EXPECT_FALSE(load(key));
  EXPECT_TRUE(contains(summarize().problem, "not private"));
}

TEST_F(DiskCache, AnyDamageIsAMiss) {
  store(key, "compiled code");
  const fs::path entry = only_entry();
  const std::string whole = contents_of(entry);
  for (size_t i = 0; i < whole.size(); ++i) {
    std::string flipped = whole;
    flipped[i] ^= 1;
    for (const std::string& damaged : {flipped, whole.substr(0, i)}) {
      std::ofstream(entry, std::ios::binary) << damaged;
      EXPECT_FALSE(load(key)) << i;
    }
  }
  store(key, "again");
  EXPECT_EQ(load(key), "again");
}

TEST_F(DiskCache, StaysWithinItsLimitAndKeepsWhatIsUsed) {
  set("CILICA_CACHE_MB", "1");
  store(key, "in use");
  for (int i = 0; i < 300; ++i) {
    store(key_of({std::to_string(i)}), std::string(10'000, 'x'));
    ASSERT_EQ(load(key), "in use");
  }
  EXPECT_LE(summarize().bytes, 1U << 20);
  EXPECT_GT(summarize().entry_count, 50U);
  set("CILICA_CACHE_MB", "0");
  EXPECT_FALSE(load(key));
}

TEST_F(DiskCache, ProcessesNeverSeeHalfAnEntry) {
  EXPECT_EQ(in_children(4,
                        [&](int child) {
                          for (int i = 0; i < 100; ++i) {
                            store(key, std::string(50'000, static_cast<char>('a' + child)));
                            const std::optional<std::string> found = load(key);
                            if (!found || *found != std::string(50'000, found->front())) return false;
                          }
                          return true;
                        }),
            4);
  EXPECT_EQ(summarize().entry_count, 1U);
}

TEST_F(DiskCache, NoRoomOrNoHomeCostsOnlyAMiss) {
  EXPECT_EQ(in_children(2,
                        [&](int child) {
                          const rlimit tiny{100, 100};
                          if (child == 0) {
                            setrlimit(RLIMIT_FSIZE, &tiny);
                          } else {
                            clearenv();
                            setenv("HOME", (folder / "absent").c_str(), 1);
                          }
                          store(key, std::string(1000, 'x'));
                          return !load(key);
                        }),
            2);
  EXPECT_FALSE(fs::exists(folder / "absent"));
  EXPECT_EQ(summarize().entry_count, 0U);
}

}  // namespace
}  // namespace cilica::disk_cache
