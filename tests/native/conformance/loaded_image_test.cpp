// Assemblies with no file, placed in memory as runtimes place them.
#include <sys/mman.h>
#include <unistd.h>

#include <fstream>

#include "conformance/fixture.h"

namespace {

/// Room for an image, between pages that cannot be read.
class LoadedImages : public testing::Test {
 protected:
  static constexpr size_t kRoom = 16 << 20;
  static constexpr size_t kMargin = 1 << 16;

  void SetUp() override {
    std::ifstream stream(beside_tests("ConformanceKernels.dll"), std::ios::binary);
    file.assign(std::istreambuf_iterator<char>(stream), {});
    room = static_cast<char*>(mmap(nullptr, kRoom, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
  }
  void TearDown() override { munmap(room, kRoom); }

  [[nodiscard]] uint32_t number_at(size_t offset) const {
    uint32_t number = 0;
    std::memcpy(&number, &file.at(offset), sizeof number);
    return number;
  }

  [[nodiscard]] const char* place(size_t at, size_t from, size_t size) const {
    const size_t page = kMargin + at - at % sysconf(_SC_PAGESIZE);
    mprotect(room + page, kMargin + at + size - page, PROT_READ | PROT_WRITE);
    return static_cast<char*>(std::memcpy(room + kMargin + at, &file.at(from), size));
  }

  static cilica_status open_loaded(const char* metadata, Handle& module) {
    auto descriptor = sized<cilica_assembly_descriptor>();
    descriptor.path = "nowhere/ConformanceKernels.dll";
    descriptor.loaded_metadata = metadata;
    return cilica_module_open_assembly(&descriptor, module.out());
  }

  static void expect_works(const char* metadata) {
    Handle module;
    ok(open_loaded(metadata, module));
    const Handle stream = make(cilica_device_get_stream, make(cilica_device_open, CILICA_DEVICE_CPU, 0U));
    Ints values{1, 2};
    ok(launch(stream, make(cilica_kernel_create, module, "Increment"), 1, 2, {host(values)}));
    EXPECT_EQ(values, (Ints{2, 3}));
  }

  std::string file;
  char* room = nullptr;
};

TEST_F(LoadedImages, MayStartInsideAPage) { expect_works(place(200, 0, file.size()) + file.find("BSJB") + 100); }

TEST_F(LoadedImages, MayHaveGapsBetweenTheirSectionsAndASecondHeader) {
  const uint32_t header = number_at(60);
  const uint32_t first = header + 24 + (number_at(header + 20) & 0xFFFF);
  const uint32_t last = first + 40 * ((number_at(header + 6) & 0xFFFF) - 1);
  // As in a ReadyToRun image, the last section is in memory nowhere near its place in the file.
  constexpr uint32_t kAddress = 4 << 20;
  constexpr uint32_t kOffset = 2 << 20;
  std::memcpy(&file.at(last + 12), &kAddress, sizeof kAddress);
  std::memcpy(&file.at(last + 20), &kOffset, sizeof kOffset);
  file.resize(kOffset + number_at(last + 16));

  std::ignore = place(0, 0, number_at(first + 20));
  for (uint32_t section = first; section <= last; section += 40) {
    std::ignore = place(number_at(section + 12), number_at(section + 20), number_at(section + 16));
  }
  expect_works(place(number_at(first + 12) - number_at(first + 20), 0, number_at(first + 20)) + file.find("BSJB"));
}

TEST_F(LoadedImages, AreAnErrorWhereMemoryEndsEarly) {
  Handle module;
  EXPECT_TRUE(failed(open_loaded(room, module), CILICA_ERROR_BAD_FILE, {"no PE image"}));
  const size_t root = file.find("BSJB");
  EXPECT_TRUE(failed(open_loaded(place(0, 0, root + 4) + root, module), CILICA_ERROR_BAD_FILE, {"not in memory"}));
}

}  // namespace
