// Writes the records that translator/log.h describes.
//
// The binding formats each number. Its format is "py", then a letter for its type, then one for the conversion (s, r or
// f), then any format specification. The letters are: p for Python's own, n for NumPy's, e for a float16 that travels
// as a float32, and h for a real part, which is held for the imaginary part that follows.
#include <llvm/Support/ConvertUTF.h>

#include <cstring>

#include "python/emitter.h"
#include "translator/log.h"

namespace cilica::translator::python {
namespace {

class Record {
 public:
  explicit Record(Numbers& builder) : builder_(builder), words_(sizeof(LogRecord) / sizeof(uint32_t)) {}

  void add(const Value& value, const std::string& how) {
    if (value.kind == Value::Field) return add(value.items[0], value.text);
    if (value.kind == Value::Number) return add_number(value, how);
    if (how.size() > 1) reject("Only a number can have a format in a kernel, and this is {0}.", describe(value));
    if (value.kind == Value::None) {
      text_ += "None";
    } else if (value.kind == Value::Text) {
      text_ += how == "r" ? "'" + value.text + "'" : value.text;
      for (const Value& part : value.items) add(part, "s");
    } else if (value.kind == Value::Tuple) {
      text_ += "(";
      for (const Value& item : value.items) {
        if (&item != value.items.data()) text_ += ", ";
        add(item, "r");
      }
      text_ += value.items.size() == 1 ? ",)" : ")";
    } else {
      reject("A kernel prints numbers, strings and tuples, and this is {0}. Print its parts.", describe(value));
    }
  }

  void write() {
    constexpr uint32_t kMaxPieces = 256;
    flush_text();
    if (piece_count_ == 0) return;
    if (piece_count_ > kMaxPieces || words_.size() > kLogCapacity) reject("This prints too much at once. Split it.");
    words_[0] = piece_count_;
    llvm::Value* log = call(builder_, kernel::Intrinsic::Log);
    llvm::Value* size = builder_.getInt32(words_.size());
    llvm::Value* capacity = builder_.getInt32(kLogCapacity);
    const auto update = [&](size_t member, llvm::AtomicRMWInst::BinOp operation, llvm::Value* value) {
      return builder_.CreateAtomicRMW(operation, builder_.offset(log, member), value, llvm::Align(4),
                                      llvm::AtomicOrdering::Monotonic);
    };
    const auto go_on_if = [&](llvm::Value* condition, llvm::BasicBlock* otherwise) {
      llvm::BasicBlock* next = builder_.create_block();
      builder_.CreateCondBr(condition, next, otherwise);
      builder_.SetInsertPoint(next);
    };
    llvm::BasicBlock* ends_log = builder_.create_block();
    llvm::BasicBlock* dropped = builder_.create_block();
    llvm::BasicBlock* done = builder_.create_block();

    // Looking first keeps the count from wrapping round after the log is full.
    constexpr size_t kReserved = offsetof(LogHeader, reserved_words);
    go_on_if(builder_.CreateICmpULT(update(kReserved, llvm::AtomicRMWInst::Or, builder_.getInt32(0)), capacity),
             dropped);
    llvm::Value* start = update(kReserved, llvm::AtomicRMWInst::Add, size);
    go_on_if(builder_.CreateICmpULT(start, capacity), dropped);
    llvm::Value* record = builder_.CreateGEP(builder_.getInt32Ty(), builder_.offset(log, sizeof(LogHeader)), start);
    go_on_if(builder_.CreateICmpULE(builder_.CreateAdd(start, size), capacity), ends_log);
    const size_t bytes = sizeof(uint32_t) * words_.size();
    llvm::Value* contents = builder_.draft().constant_data({reinterpret_cast<const uint8_t*>(words_.data()), bytes});
    builder_.CreateMemCpy(record, llvm::Align(4), contents, llvm::Align(4), bytes);
    for (const auto& [offset, bits] : numbers_)
      builder_.CreateAlignedStore(bits, builder_.offset(record, offset), llvm::Align(4));
    builder_.CreateBr(done);

    builder_.SetInsertPoint(ends_log);
    builder_.CreateStore(builder_.getInt32(0), record);
    builder_.CreateBr(dropped);
    builder_.SetInsertPoint(dropped);
    update(offsetof(LogHeader, dropped_records), llvm::AtomicRMWInst::Add, builder_.getInt32(1));
    builder_.CreateBr(done);
    builder_.SetInsertPoint(done);
  }

 private:
  void append(const void* data, size_t bytes) {
    const size_t start = words_.size();
    words_.resize(start + llvm::divideCeil(bytes, sizeof(uint32_t)));
    if (bytes != 0) std::memcpy(&words_[start], data, bytes);
  }

  void add_piece(uint32_t kind, llvm::StringRef text, llvm::StringRef format) {
    std::array<llvm::SmallVector<llvm::UTF16>, 2> units;
    llvm::convertUTF8ToUTF16String(text, units[0]);
    llvm::convertUTF8ToUTF16String(format, units[1]);
    const LogPiece piece{kind, 0, {}, static_cast<uint32_t>(units[0].size()), static_cast<uint32_t>(units[1].size())};
    append(&piece, sizeof piece);
    for (const auto& each : units) append(each.data(), sizeof(llvm::UTF16) * each.size());
    ++piece_count_;
  }

  void flush_text() {
    if (!text_.empty()) add_piece(static_cast<uint32_t>(PieceKind::Text), std::exchange(text_, {}), {});
  }

  void add_number(const Value& value, const std::string& how) {
    flush_text();
    const Type type = value.type.type;
    const Type sent = type == Type::Float16 ? Type::Float32 : part_of(type);
    for (size_t part = 0; part < (is_complex(type) ? 2 : 1); ++part) {
      const char* letter = is_complex(type) && part == 0        ? "h"
                           : type == Type::Float16              ? "e"
                           : value.type.origin == Origin::NumPy ? "n"
                                                                : "p";
      numbers_.emplace_back(sizeof(uint32_t) * words_.size() + offsetof(LogPiece, bits),
                            builder_.to_memory(Numbers::number({sent}, value.ir.at(part), value.range)));
      add_piece(static_cast<uint32_t>(value_type_of(sent)), {}, "py" + (letter + how));
    }
  }

  Numbers& builder_;
  std::vector<uint32_t> words_;
  std::vector<std::pair<uint32_t, llvm::Value*>> numbers_;
  std::string text_;
  uint32_t piece_count_ = 0;
};

}  // namespace

void print(Numbers& builder, const std::vector<Value>& values) {
  Record record(builder);
  for (const Value& value : values) record.add(value, "s");
  record.write();
}

}  // namespace cilica::translator::python
