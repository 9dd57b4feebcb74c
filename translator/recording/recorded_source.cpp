#include "recording/recorded_source.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/Support/SHA256.h>

namespace cilica::translator::recording {
namespace {

namespace column = metadata::column;

class RecordedSource final : public metadata::AssemblySource {
 public:
  explicit RecordedSource(std::shared_ptr<const RecordedAssembly> assembly)
      : assembly_(std::move(assembly)), metadata_(assembly_->metadata) {}

  [[nodiscard]] const metadata::Metadata& metadata() const override { return metadata_; }
  [[nodiscard]] metadata::Language language() const override { return assembly_->language; }

  [[nodiscard]] metadata::MethodBody method_body(uint32_t method_row) const override {
    return metadata::parse_method_body(find(assembly_->methods, method_row, column::kMethodName).body);
  }

  [[nodiscard]] Bytes field_data(uint32_t field_row, uint32_t size) const override {
    return metadata::slice(find(assembly_->field_data, field_row, column::kFieldName), 0, size);
  }

  [[nodiscard]] SourceLine line(uint32_t method_row, uint32_t il_offset) const override {
    const auto method = assembly_->methods.find(method_row);
    if (method == assembly_->methods.end()) return {};
    const auto after = method->second.lines.upper_bound(il_offset);
    return after == method->second.lines.begin() ? SourceLine() : std::prev(after)->second;
  }

 private:
  template <class Member>
  [[nodiscard]] const Member& find(const std::map<uint32_t, Member>& members, uint32_t row,
                                   metadata::Column name) const {
    if (const auto found = members.find(row); found != members.end()) return found->second;
    throw UserError(UserError::Kind::NotFound,
                    formatted("The module does not hold '{0}' of the assembly {1}. Record the module again.",
                              metadata_.string(name, row), metadata_.string(column::kAssemblyName, 1)));
  }

  std::shared_ptr<const RecordedAssembly> assembly_;
  metadata::Metadata metadata_;
};

}  // namespace

std::shared_ptr<const metadata::AssemblySource> open_recorded(std::shared_ptr<const RecordedAssembly> assembly) {
  return std::make_shared<RecordedSource>(std::move(assembly));
}

Checksum source_checksum(const metadata::AssemblySource& source, const RecordedAssembly& recorded) {
  llvm::SHA256 hash;
  const auto add = [&](Bytes bytes) { hash.update(llvm::ArrayRef(bytes.data(), bytes.size())); };
  add(source.metadata().bytes());
  for (const auto& method : recorded.methods) add(source.method_body(method.first).whole);
  for (const auto& [row, data] : recorded.field_data) add(source.field_data(row, data.size()));
  return hash.final();
}

}  // namespace cilica::translator::recording
