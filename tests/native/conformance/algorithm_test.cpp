#include <algorithm>
#include <random>

#include "fixture.h"

namespace {

Ints random_ints(size_t count) {
  std::mt19937 random(static_cast<uint32_t>(count));
  Ints values(count);
  std::ranges::generate(values, [&] { return static_cast<int32_t>(random()); });
  return values;
}

TEST_P(Conformance, ArraysAreReducedScannedAndSorted) {
  for (const size_t count : {1, 3000}) {
    Ints values = random_ints(count);
    const Handle buffer = upload(values);
    const Handle running = allocate(count * sizeof(int64_t));
    std::vector<int64_t> sums(count);
    std::inclusive_scan(values.begin(), values.end(), sums.begin(), std::plus(), int64_t{0});

    int64_t total = 0;
    const cilica_argument source = array<int32_t>(buffer, {count});
    cilica_argument result = value(total);
    auto fold = sized<cilica_fold_descriptor>();
    fold.source = &source;
    fold.result = &result;
    ok(cilica_reduce(stream, &fold));
    EXPECT_EQ(total, sums.back());
    result = array<int64_t>(running, {count});
    ok(cilica_scan(stream, &fold));
    EXPECT_EQ(download<int64_t>(running), sums);

    const cilica_sort_descriptor sort{sizeof sort, 0, &source, nullptr, nullptr};
    ok(cilica_sort(stream, &sort));
    std::ranges::sort(values);
    EXPECT_EQ(download(buffer), values);
  }
}

TEST_P(Conformance, AnAlgorithmRefusesWhatDoesNotFit) {
  const Handle buffer = upload(counting(8));
  const cilica_argument whole = array<int32_t>(buffer, {8});
  const cilica_argument too_long = array<int32_t>(buffer, {9});
  const cilica_argument huge = array<int32_t>(buffer, {1ULL << 62, 4});
  for (const cilica_argument* keys : {&too_long, &huge, static_cast<const cilica_argument*>(nullptr)}) {
    const cilica_sort_descriptor sort{sizeof sort, 0, keys, nullptr, nullptr};
    EXPECT_TRUE(rejected(cilica_sort(stream, &sort), {"keys"}));
  }
  const cilica_sort_descriptor twice{sizeof twice, 0, &whole, &whole, nullptr};
  EXPECT_TRUE(rejected(cilica_sort(stream, &twice), {"overlap"}));
  EXPECT_EQ(download(buffer), counting(8));
}

TEST_P(Conformance, BlasChecksSizesBeforeALibrarySeesThem) {
  const Handle x = upload<float>({1, 2, 3});
  const Handle y = upload<float>({10, 20, 30});
  const auto axpy = [&](int32_t count) {
    const float factor = 2;
    const int32_t step = 1;
    const std::vector given{value(count), value(factor),        array<float>(x, {3}),
                            value(step),  array<float>(y, {3}), value(step)};
    return cilica_blas(stream, "saxpy", given.data(), 6, nullptr);
  };
  EXPECT_TRUE(rejected(axpy(4), {"needs 4"}));
  ok(axpy(3));
  EXPECT_EQ(download<float>(y), (std::vector<float>{12, 24, 36}));
}

}  // namespace
