// Errors, the version and handle counts.
#include "abi/boundary.h"
#include "core/fault.h"
#include "platform/threads.h"
#include "translator/refusal_error.h"

namespace cilica::abi {
namespace {

struct LastError {
  std::string message;
  std::shared_ptr<const FaultDetails> fault;
  std::vector<translator::Problem> problems;
};

constexpr const char* kOutOfMemory = "The host is out of memory.";

// Apart from `LastError`, so that it can be set when nothing can be allocated.
thread_local const char* last_message = "";

cilica_status status_of(translator::UserError::Kind kind) {
  using Kind = translator::UserError::Kind;
  if (kind == Kind::NotFound) return CILICA_ERROR_NOT_FOUND;
  return kind == Kind::BadFile ? CILICA_ERROR_BAD_FILE : CILICA_ERROR_UNSUPPORTED;
}

cilica_status record(cilica_status status, std::string message, std::vector<translator::Problem> problems = {}) {
  platform::per_thread<LastError>().problems = std::move(problems);
  std::string& kept = platform::per_thread<LastError>().message;
  kept = std::move(message);
  last_message = kept.c_str();
  return status;
}

cilica_status classify_exception() {
  try {
    throw;
  } catch (const KernelFault& fault) {
    platform::per_thread<LastError>().fault = fault.details();
    return record(fault.status(), fault.what());
  } catch (const Error& error) {
    return record(error.status(), error.what());
  } catch (const translator::RefusalError& error) {
    return record(CILICA_ERROR_UNSUPPORTED, error.what(), error.problems());
  } catch (const translator::UserError& error) {
    return record(status_of(error.kind()), error.what());
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::exception& error) {
    return record(CILICA_ERROR_INTERNAL, fmt::format("A bug in Cilica; please report it: {}", error.what()));
  } catch (...) {
    return record(CILICA_ERROR_DRIVER, "A driver threw an exception of an unknown type.");
  }
}

cilica_fault to_abi(const FaultDetails& details) {
  const translator::Report& report = details.report;
  return {.struct_size = 0,
          .kind = static_cast<cilica_fault_kind>(details.fault.kind),
          .value = report.value,
          .limit = report.limit,
          .block = {report.block[0], report.block[1], report.block[2]},
          .thread = {report.thread[0], report.thread[1], report.thread[2]},
          .kernel = details.kernel.c_str(),
          .method = details.fault.method.c_str(),
          .file = details.fault.file.c_str(),
          .line = details.fault.line};
}

}  // namespace

cilica_status record_exception() noexcept {
  try {
    return classify_exception();
  } catch (...) {
    last_message = kOutOfMemory;
    return CILICA_ERROR_OUT_OF_MEMORY;
  }
}

}  // namespace cilica::abi

// NOLINTBEGIN(google-build-using-namespace): C functions are defined in the global namespace.
using namespace cilica;
using namespace cilica::abi;
// NOLINTEND(google-build-using-namespace)

const char* cilica_version(void) { return CILICA_VERSION; }

const char* cilica_last_error(void) { return last_message; }

cilica_status cilica_last_fault(cilica_fault* out_fault) {
  return produce_struct(out_fault, "out_fault", [] {
    const auto& details = platform::per_thread<LastError>().fault;
    if (!details) fail(CILICA_ERROR_NOT_FOUND, "No kernel fault has been reported to this thread.");
    return to_abi(*details);
  });
}

uint32_t cilica_last_refusal_count(void) {
  const bool has_problems = *last_message != '\0' && last_message != kOutOfMemory;
  return has_problems ? static_cast<uint32_t>(platform::per_thread<LastError>().problems.size()) : 0;
}

cilica_status cilica_last_refusal(uint32_t index, cilica_refusal* out_refusal) {
  return produce_struct(out_refusal, "out_refusal", [&] {
    const uint32_t count = cilica_last_refusal_count();
    if (index >= count) reject("The latest error lists {} refusals, so index {} is out of range.", count, index);
    const translator::Problem& found = platform::per_thread<LastError>().problems[index];
    return cilica_refusal{0,
                          found.code,
                          found.line,
                          found.column,
                          found.file.c_str(),
                          found.problem.c_str(),
                          found.advice.c_str(),
                          found.call_chain.c_str()};
  });
}

cilica_status cilica_retain(cilica_handle handle) {
  return guard([&] { retain_handle(handle); });
}

cilica_status cilica_release(cilica_handle handle) {
  return guard([&] {
    if (handle != 0) release_handle(handle);
  });
}
