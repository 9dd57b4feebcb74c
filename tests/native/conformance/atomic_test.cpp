#include <algorithm>

#include "fixture.h"

namespace {

/// As Atomics.cs numbers them. Reals add in place of the bitwise ones.
enum Operation : uint8_t { kAdd, kMin, kMax, kExchange, kCompareExchange, kAnd, kOr, kXor, kOperations };
constexpr size_t kThreads = 40;

template <typename T>
T updated(T cell, size_t operation, T value) {
  if (operation == kMin) return std::min(cell, value);
  if (operation == kMax) return std::max(cell, value);
  if (operation == kExchange || operation == kCompareExchange) return value;
  if constexpr (std::is_integral_v<T>) {
    if (operation == kAnd) return cell & value;
    if (operation == kOr) return cell | value;
    if (operation == kXor) return cell ^ value;
  }
  return cell + value;
}

/// Values are multiples of `step` of both signs, whose sums are exact in any order.
template <typename T>
void check_atomics(cilica_stream stream, const char* kernel, T step) {
  SCOPED_TRACE(kernel);
  std::vector<T> values;
  values.reserve(kThreads + 1);
  for (size_t me = 0; me < kThreads; ++me) values.push_back(static_cast<T>(static_cast<int>(me) * 4 - 61) * step);
  const T start = 6 * step;
  values.push_back(start);
  std::vector<T> cells(size_t{4} * kOperations, start);
  std::vector<T> own(kThreads * kOperations * 3);
  ok(launch(stream, translate(kernel), 1, kThreads,
            {host(values), host(cells.data(), {4, kOperations}), host(own.data(), {kThreads, kOperations, 3})}));
  values.pop_back();

  for (size_t operation = 0; operation < kOperations; ++operation) {
    SCOPED_TRACE(operation);
    T total = start;
    for (size_t me = 0; me < kThreads; ++me) {
      total = updated(total, operation, values[me]);
      const T alone = updated(start, operation, values[me]);
      const T* seen = &own[(me * kOperations + operation) * 3];
      EXPECT_EQ(std::tuple(seen[0], seen[1], seen[2]), std::tuple(start, alone, alone));
    }
    for (size_t space = 0; space < 4; ++space) {
      const T cell = cells[space * kOperations + operation];
      if (operation == kExchange || operation == kCompareExchange) {
        EXPECT_EQ(std::ranges::count(values, cell), 1) << "space " << space;
      } else {
        EXPECT_EQ(cell, total) << "space " << space;
      }
    }
  }
}

TEST_P(Conformance, AtomicsOf32BitsWorkInEveryMemory) {
  check_atomics<int32_t>(stream, "UpdateInt32", 1001);
  check_atomics<uint32_t>(stream, "UpdateUInt32", 1001);
  check_atomics<float>(stream, "UpdateSingle", 0.25F);
}

TEST_P(Conformance, AtomicsOf64BitsWorkInEveryMemory) {
  constexpr uint32_t kNeeded = CILICA_DEVICE_HAS_INT64_ATOMICS | CILICA_DEVICE_HAS_FLOAT64;
  if ((properties.flags & kNeeded) != kNeeded) GTEST_SKIP() << "The device has no 64-bit atomics, or no doubles.";
  check_atomics<int64_t>(stream, "UpdateInt64", 0x300000001);
  check_atomics<uint64_t>(stream, "UpdateUInt64", 0x300000001);
  check_atomics<double>(stream, "UpdateDouble", 0x1.00000001p0);
}

TEST_P(Conformance, IncrementAndDecrementWrapAtTheirLimit) {
  const Handle kernel = translate("Atomics.Cycle");
  // The first update brings a cell that is above the limit to 0, or to the limit.
  std::vector<uint32_t> cells = {1000, 1000};
  ok(launch(stream, kernel, 3, 40, {host(cells), value(16U)}));
  EXPECT_EQ(cells[0], 119U % 17);
  EXPECT_EQ(cells[1], 16 - 119U % 17);
  ok(launch(stream, kernel, 1, 5, {host(cells), value(16U)}));
  EXPECT_EQ(cells, (std::vector<uint32_t>{5, 11}));
}

}  // namespace
