#include <set>

#include "fixture.h"

namespace {

TEST_P(Conformance, PrintedTextGoesToStandardOutput) {
  const Handle kernel = translate("PrintNumbers");
  testing::internal::CaptureStdout();
  const cilica_status launched = launch(stream, kernel, 1, 1, {value(3), value(1.0 / 3)});
  const cilica_status waited = cilica_stream_synchronize(stream);
  const std::string printed = testing::internal::GetCapturedStdout();
  ok(launched);
  ok(waited);
  // As .NET 11 prints them, but for the last line, which is C's.
  EXPECT_EQ(printed,
            "-3 True d é😀 18446744073709551612 [   3|s3  ] {0.333} FFFD -003  3,703,701.0 3.33E-001\n"
            "0.3333333333333333 0.33333334 100000000000000 1E+20 9.999999999999999E-05 9.999999999999999E-06\n"
            "3000000000000000 30000000000000000 3E+17 30000000 300000000 3E+09 -Infinity 3\n"
            "003 0.3\n");
}

TEST_P(Conformance, AHandlerGetsEachMessageBeforeTheFaultAndMayUseTheStream) {
  struct Seen {
    cilica_stream stream;
    std::multiset<uint64_t> threads;
  } seen{stream, {}};
  const auto handler = [](void* context, const cilica_text_part* message, uint32_t ends_line) {
    auto& [own_stream, threads] = *static_cast<Seen*>(context);
    ASSERT_EQ(message->part_count, 2U);
    const cilica_text_part& label = message->parts[0];
    EXPECT_TRUE(std::u16string(static_cast<const char16_t*>(label.text), label.text_length) == u"thread ");
    EXPECT_EQ(message->parts[1].type, CILICA_TYPE_INT32);
    EXPECT_EQ(ends_line, 1U);
    threads.insert(message->parts[1].bits);
    EXPECT_NE(make(cilica_event_record, own_stream), 0U);
  };
  const Handle kernel = translate("PrintThenDivide");
  Ints values(41);
  ok(cilica_set_print_handler(handler, &seen));
  EXPECT_TRUE(failed(launch(stream, kernel, 1, 40, {host(values)}), CILICA_ERROR_KERNEL_FAULT, {"divided by zero"}));
  ok(cilica_set_print_handler(nullptr, nullptr));
  const std::vector<uint64_t> all = counting<uint64_t>(40);
  EXPECT_EQ(seen.threads, std::multiset(all.begin(), all.end()));
}

TEST_P(Conformance, ADeclaredArrayCannotBeNull) {
  cilica_argument null = host<int32_t>(nullptr, {0});
  null.flags = CILICA_ARGUMENT_NULL;
  EXPECT_TRUE(rejected(launch(stream, translate("PrintThenDivide"), 1, 1, {null}), {"values", "in a field"}));
}

}  // namespace
