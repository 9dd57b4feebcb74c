// An assembly source that answers from a PE file.
#include <llvm/ADT/SmallString.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>

#include <mutex>

#include "metadata/assembly_source.h"
#include "metadata/portable_pdb.h"

namespace cilica::translator::metadata {
namespace {

constexpr uint64_t kMaxFileBytes = uint64_t{1} << 30;
constexpr uint8_t kVisualBasicLinkerVersion = 80;

Bytes bytes_of(const llvm::MemoryBuffer& buffer) {
  return {reinterpret_cast<const uint8_t*>(buffer.getBufferStart()), buffer.getBufferSize()};
}

std::unique_ptr<llvm::MemoryBuffer> read_file(const std::string& path) {
  const auto unreadable = [&](std::error_code error) {
    return UserError(UserError::Kind::NotFound, formatted("Cannot read '{0}': {1}.", path, error.message()));
  };
  llvm::sys::fs::file_status status;
  if (const std::error_code error = llvm::sys::fs::status(path, status)) throw unreadable(error);
  if (!llvm::sys::fs::is_regular_file(status)) malformed("it is not a regular file");
  if (status.getSize() > kMaxFileBytes) malformed("it is larger than the limit of 1 GiB");
  // Volatile, so that it is read and not mapped: a mapped file that is cut short kills the process.
  auto file = llvm::MemoryBuffer::getFile(path, /*IsText=*/false, /*RequiresNullTerminator=*/true, /*IsVolatile=*/true);
  if (!file) throw unreadable(file.getError());
  return std::move(*file);
}

class FileSource final : public AssemblySource {
 public:
  FileSource(std::unique_ptr<llvm::MemoryBuffer> file, std::string pdb_path)
      : file_(std::move(file)),
        pdb_path_(std::move(pdb_path)),
        image_(bytes_of(*file_)),
        metadata_(image_.metadata()) {}

  [[nodiscard]] const Metadata& metadata() const override { return metadata_; }

  // Nothing in the metadata is sure to tell: a VB library need not refer to the VB runtime.
  [[nodiscard]] Language language() const override {
    return image_.linker_version() == kVisualBasicLinkerVersion ? Language::VisualBasic : Language::Other;
  }

  [[nodiscard]] MethodBody method_body(uint32_t method_row) const override {
    return parse_method_body(image_.at(metadata_.number(column::kMethodAddress, method_row)));
  }

  [[nodiscard]] Bytes field_data(uint32_t field_row, uint32_t size) const override {
    const Rows rows = metadata_.find(column::kFieldDataField, {Table::Field, field_row});
    if (rows.empty()) malformed("a field's data is missing");
    return slice(image_.at(metadata_.number(column::kFieldDataAddress, rows.front())), 0, size);
  }

  [[nodiscard]] SourceLine line(uint32_t method_row, uint32_t il_offset) const override {
    try {
      const std::scoped_lock lock(pdb_mutex_);
      if (!std::exchange(has_sought_pdb_, true)) pdb_ = read_pdb();
      return pdb_ ? pdb_->line(method_row, il_offset) : SourceLine();
    } catch (const UserError&) {
      return {};
    }
  }

 private:
  [[nodiscard]] std::unique_ptr<PortablePdb> read_pdb() const {
    std::vector<uint8_t> bytes = image_.embedded_pdb();
    if (bytes.empty()) {
      const auto file = read_file(pdb_path_);
      bytes.assign(file->getBufferStart(), file->getBufferEnd());
    }
    auto pdb = std::make_unique<PortablePdb>(std::move(bytes));
    return pdb->id() == image_.pdb_id() ? std::move(pdb) : nullptr;
  }

  std::unique_ptr<llvm::MemoryBuffer> file_;
  std::string pdb_path_;
  PeImage image_;
  Metadata metadata_;
  mutable std::mutex pdb_mutex_;
  mutable bool has_sought_pdb_ = false;
  mutable std::unique_ptr<PortablePdb> pdb_;
};

}  // namespace

std::shared_ptr<const AssemblySource> open_assembly_file(const std::string& path) {
  llvm::SmallString<256> pdb_path(path);
  llvm::sys::path::replace_extension(pdb_path, "pdb");
  return std::make_shared<FileSource>(read_file(path), std::string(pdb_path));
}

std::shared_ptr<const AssemblySource> open_assembly_image(Bytes image) {
  const llvm::StringRef data(reinterpret_cast<const char*>(image.data()), image.size());
  return std::make_shared<FileSource>(llvm::MemoryBuffer::getMemBuffer(data, "", /*RequiresNullTerminator=*/false), "");
}

}  // namespace cilica::translator::metadata
