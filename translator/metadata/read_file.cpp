#include "metadata/read_file.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>

#include "support/errors.h"

namespace cilica::translator::metadata {

std::vector<uint8_t> read_file(const std::string& path) {
  constexpr uint64_t kMaxFileBytes = uint64_t{1} << 30;
  const auto unreadable = [&](std::error_code error) {
    return UserError(UserError::Kind::NotFound, formatted("Cannot read '{0}': {1}.", path, error.message()));
  };
  llvm::sys::fs::file_status status;
  if (const std::error_code error = llvm::sys::fs::status(path, status)) throw unreadable(error);
  if (!llvm::sys::fs::is_regular_file(status)) malformed("it is not a regular file");
  if (status.getSize() > kMaxFileBytes) malformed("it is larger than the limit of 1 GiB");
  auto file = llvm::MemoryBuffer::getFile(path, /*IsText=*/false, /*RequiresNullTerminator=*/true, /*IsVolatile=*/true);
  if (!file) throw unreadable(file.getError());
  return {(*file)->getBuffer().bytes_begin(), (*file)->getBuffer().bytes_end()};
}

}  // namespace cilica::translator::metadata
