#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "translator/error.h"

namespace cilica::translator {

/// As `cilica_refusal`.
struct Problem {
  uint32_t code = 0;
  std::string file;
  uint32_t line = 0;
  uint32_t column = 0;
  std::string problem;
  std::string advice;
  std::string call_chain;
};

/// A kernel that cannot be translated, with the problems that its message lists.
class RefusalError : public UserError {
 public:
  RefusalError(const std::string& message, std::vector<Problem> problems)
      : UserError(Kind::Refused, message),
        problems_(std::make_shared<const std::vector<Problem>>(std::move(problems))) {}

  [[nodiscard]] const std::vector<Problem>& problems() const { return *problems_; }

 private:
  std::shared_ptr<const std::vector<Problem>> problems_;
};

}  // namespace cilica::translator
