// The functions that cannot be written in Python. The package's `_library.py` builds the others on them.
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>

#include "kernel/limits.h"
#include "python/emitter.h"

namespace cilica::translator::python {
namespace {

using kernel::Intrinsic;
using llvm::AtomicRMWInst;
namespace id = llvm::Intrinsic;

constexpr llvm::AtomicOrdering kRelaxed = llvm::AtomicOrdering::Monotonic;

class BuiltinCall {
 public:
  BuiltinCall(Emitter& emitter, const std::string& name, Arguments arguments)
      : emitter_(emitter),
        builder_(emitter.builder()),
        arrays_(emitter.arrays()),
        name_(name),
        given_(std::move(arguments.positional)) {
    if (!arguments.named.empty())
      reject("This function has no parameter '{0}' in kernels.", arguments.named.front().first);
  }

  Value run() {
    using Handler = Value (BuiltinCall::*)();
    const Handler handler = llvm::StringSwitch<Handler>(name_)
                                .Cases({"range", "enumerate", "zip", "reversed"}, &BuiltinCall::iterable)
                                .Cases({"len", "tuple", "abs", "type", "sort", "print", "refuse"}, &BuiltinCall::python)
                                .Cases({"construct", "cast", "view", "promoted", "inexact"}, &BuiltinCall::conversion)
                                .Cases({"shared_array", "local_array"}, &BuiltinCall::allocate)
                                .Cases({"ctpop", "ctlz", "cttz"}, &BuiltinCall::count_bits)
                                .Case("reshape", &BuiltinCall::reshape)
                                .Case("maths", &BuiltinCall::maths)
                                .Case("atomic", &BuiltinCall::atomic)
                                .Case("shuffle", &BuiltinCall::shuffle)
                                .Case("position", &BuiltinCall::position)
                                .Default(&BuiltinCall::synchronise);
    return (this->*handler)();
  }

 private:
  void takes(size_t least, size_t most) const {
    if (given_.size() < least || given_.size() > most)
      reject("This function does not take {0} arguments in kernels.", given_.size());
  }

  [[nodiscard]] const Value& at(size_t index) const {
    takes(index + 1, SIZE_MAX);
    return given_[index];
  }

  [[nodiscard]] const Value& array(size_t index) const {
    if (at(index).kind != Value::Array) reject("An array is needed here, and this is {0}.", describe(at(index)));
    return at(index);
  }

  [[nodiscard]] const Dtype& dtype(size_t index) const {
    if (at(index).kind != Value::Class)
      reject("A type such as np.float32 is needed here, and this is {0}.", describe(at(index)));
    return *at(index).dtype;
  }

  [[nodiscard]] NumberType number_type(size_t index) const {
    if (!dtype(index).number) reject("A record cannot be made in a kernel. Use cilica.local.array(1, dtype)[0].");
    return *dtype(index).number;
  }

  Value iterable() {
    if (name_ == "range") {
      takes(1, 3);
      for (Value& bound : given_) bound = builder_.index(bound);
      if (given_.size() == 1) given_.insert(given_.begin(), builder_.integer(0));
      if (given_.size() == 2) given_.push_back(builder_.integer(1));
      if (given_[2].range.contains({0, 0}))
        builder_.raise_if(builder_.CreateIsNull(given_[2].ir[0]), "ValueError: the step of range() is zero");
    } else {
      takes(name_ == "enumerate" ? 2 : 1, name_ == "zip" ? SIZE_MAX : name_ == "enumerate" ? 2 : 1);
      if (name_ == "enumerate") given_[1] = builder_.index(given_[1]);
    }
    return {.kind = Value::Iterable, .text = name_, .items = std::move(given_)};
  }

  Value python() {
    if (name_ == "print") {
      print(builder_, given_);
      return {};
    }
    takes(1, 1);
    if (name_ == "refuse") throw Refused{at(0).text};
    if (name_ == "len") return emitter_.length_of(at(0));
    if (name_ == "tuple") return tuple_of(emitter_.unpack(at(0), std::nullopt));
    if (name_ == "abs") return builder_.absolute(at(0));
    if (name_ == "type") return class_of(Dtypes::of(as_number(at(0)).type));
    if (at(0).kind == Value::Number) return text_of("number");
    return text_of(at(0).kind == Value::Tuple ? "tuple" : at(0).kind == Value::Array ? "array" : "other");
  }

  Value conversion() {
    if (name_ == "promoted" || name_ == "inexact") {
      NumberType type = as_number(at(0)).type;
      for (const Value& each : given_) type = promote(type, as_number(each).type);
      if (name_ == "inexact") return class_of(Dtypes::of(inexact(type)));
      return class_of(Dtypes::of({type.type}));
    }
    const NumberType type = number_type(0);
    if (name_ == "cast") return builder_.cast(at(1), {type.type});
    if (name_ == "view") {
      const Type from = as_number(at(1)).type.type;
      if (size_of(from) != size_of(type.type) || is_complex(from) || is_complex(type.type))
        reject("view() needs two real or integer types of one size, and has {0} and {1}.", name_of({from}),
               name_of({type.type}));
      return builder_.from_memory({type.type},
                                  builder_.CreateBitCast(builder_.to_memory(at(1)), builder_.memory_type(type.type)));
    }
    takes(1, is_complex(type.type) ? 3 : 2);
    if (given_.size() < 3) return builder_.convert(given_.size() == 1 ? builder_.integer(0) : at(1), type);
    const NumberType part{part_of(type.type), type.origin};
    llvm::Value* real = builder_.cast(at(1), part).ir[0];
    return Numbers::complex(type, real, builder_.cast(at(2), part).ir[0]);
  }

  Value allocate() {
    const bool is_shared = name_ == "shared_array";
    const Dtype& element = dtype(1).number ? Dtypes::of({dtype(1).number->type}) : dtype(1);
    std::vector<Value> lengths = at(0).kind == Value::Tuple ? at(0).items : std::vector{at(0)};
    uint64_t bytes = element.size;
    for (Value& length : lengths) {
      length = builder_.index(length);
      if (!(length.constant() >= 0 && length.constant() <= INT32_MAX)) {
        reject(
            "The shape of a {0} array must be constants that are not negative. Use a literal or a module constant{1}.",
            is_shared ? "shared" : "local", is_shared ? ", or 0 and the launch's dynamic shared memory" : "");
      }
      bytes = std::min<uint64_t>(bytes * *length.constant(), UINT32_MAX);
    }
    if (!is_shared) return arrays_.dense(builder_.allocate(builder_.getInt64(bytes)), element, lengths);
    if (lengths.size() != 1 || bytes != 0)
      return arrays_.dense(call(builder_, Intrinsic::AllocateShared, {builder_.getInt64(bytes), builder_.getTrue()}),
                           element, lengths);
    llvm::Value* room = builder_.CreateLoad(builder_.getInt32Ty(),
                                            kernel::argument_at(builder_, offsetof(BlockHeader, dynamic_shared_bytes)));
    const Value length =
        Numbers::number(kInt, builder_.CreateUDiv(room, builder_.getInt32(element.size)), kLengthRange);
    return arrays_.dense(call(builder_, Intrinsic::DynamicShared), element, {length});
  }

  Value reshape() { return arrays_.reshape(array(0), emitter_.unpack(at(1), std::nullopt)); }

  Value count_bits() {
    if (!at(0).is_integral()) reject("An integer is needed here, and this is {0}.", describe(at(0)));
    const unsigned width = 8 * size_of(at(0).type.type);
    llvm::SmallVector<llvm::Value*> operands{
        builder_.CreateZExt(builder_.bits(at(0), width), builder_.getIntNTy(std::max(width, 32U)))};
    if (name_ != "ctpop") operands.push_back(builder_.getFalse());
    llvm::Value* count =
        builder_.CreateIntrinsic(operands[0]->getType(), id::lookupIntrinsicID("llvm." + name_), operands);
    count = builder_.CreateTrunc(count, builder_.getInt32Ty());
    if (name_ == "ctlz" && width < 32) count = builder_.CreateSub(count, builder_.getInt32(32 - width));
    return Numbers::number(kInt, count, Range{0, 64});
  }

  /// A function of the device library or of LLVM, in the type of its first argument.
  Value maths() {
    const std::string& function = at(0).text;
    const NumberType type = as_number(at(1)).type;
    if (!is_real(type.type)) reject("This function does not take {0} in kernels.", describe(at(1)));
    llvm::SmallVector<llvm::Value*> operands;
    for (const Value& each : llvm::drop_begin(given_))
      operands.push_back(
          builder_.cast(each, function == "scalbn" && !operands.empty() ? NumberType{Type::Int32} : type).ir[0]);
    const auto is_among = [&](llvm::StringRef names) { return llvm::is_contained(llvm::split(names, ' '), function); };
    const size_t count = is_among("fma") ? 3 : is_among("copysign atan2 fmod remainder pow hypot scalbn") ? 2 : 1;
    takes(count + 1, count + 1);
    llvm::Type* real = operands[0]->getType();
    if (function == "ilogb")
      return Numbers::number(kInt, builder_.maths(function, builder_.getInt32Ty(), operands), kWordRange);
    if (is_among("sqrt fabs floor ceil trunc roundeven copysign fma"))
      return builder_.rounded(type,
                              builder_.CreateIntrinsic(real, id::lookupIntrinsicID("llvm." + function), operands));
    if (!is_among("atan2 fmod remainder pow hypot scalbn exp exp2 expm1 sinh cosh tanh asin acos atan log log2 log10 "
                  "log1p asinh acosh atanh cbrt sin cos tan sinpi"))
      malformed(formatted("there is no maths function '{0}'", function));
    return builder_.rounded(type, builder_.maths(function, real, operands));
  }

  /// (operation, array, index, value), and for "cas" the expected value before that.
  Value atomic() {
    const std::string& operation = at(0).text;
    const Value element = arrays_.view(array(1), at(2));
    if (element.rank() != 0) reject("An atomic operation needs an index for each axis of {0}.", describe(at(1)));
    const std::optional<NumberType> type = element.dtype->number;
    if (!type || size_of(type->type) < 4 || is_complex(type->type))
      reject("Atomic operations need integers or reals of 32 or 64 bits, and this is {0}. Use a wider type.",
             describe(at(1)));
    llvm::Value* address = arrays_.address_to_write(element);
    const llvm::Align alignment(element.dtype->size);
    llvm::Type* bits = builder_.getIntNTy(8 * element.dtype->size);
    // As in `+=`, a negative number may be added to an unsigned one.
    const auto operand = [&](size_t index) {
      const bool wraps = operation == "add" && !is_signed(type->type);
      return builder_.to_memory(wraps ? builder_.cast(at(index), *type) : builder_.convert(at(index), *type));
    };
    const auto result = [&](llvm::Value* old) {
      return builder_.from_memory(*type, builder_.CreateBitCast(old, builder_.memory_type(type->type)));
    };
    llvm::Value* value = operand(3);
    if (operation == "cas") {
      llvm::Value* expected = builder_.CreateBitCast(value, bits);
      llvm::Value* pair = builder_.CreateAtomicCmpXchg(address, expected, builder_.CreateBitCast(operand(4), bits),
                                                       alignment, kRelaxed, kRelaxed);
      return result(builder_.CreateExtractValue(pair, 0));
    }
    if (operation == "exch")
      return result(builder_.CreateAtomicRMW(AtomicRMWInst::Xchg, address, builder_.CreateBitCast(value, bits),
                                             alignment, kRelaxed));

    const bool is_float = is_real(type->type);
    if (operation == "sub") value = is_float ? builder_.CreateFNeg(value) : builder_.CreateNeg(value);
    const auto opcode = llvm::StringSwitch<AtomicRMWInst::BinOp>(operation)
                            .Cases({"add", "sub"}, is_float ? AtomicRMWInst::FAdd : AtomicRMWInst::Add)
                            .Case("min", is_signed(type->type) ? AtomicRMWInst::Min : AtomicRMWInst::UMin)
                            .Case("max", is_signed(type->type) ? AtomicRMWInst::Max : AtomicRMWInst::UMax)
                            .Case("and", AtomicRMWInst::And)
                            .Case("or", AtomicRMWInst::Or)
                            .Default(AtomicRMWInst::Xor);
    if (is_float && opcode != AtomicRMWInst::FAdd)
      reject("This atomic operation needs integers, and has {0}.", describe(at(1)));
    return result(builder_.CreateAtomicRMW(opcode, address, value, alignment, kRelaxed));
  }

  Value shuffle() {
    llvm::Value* lane = builder_.bits(builder_.index(at(1)), 32);
    Value value = as_number(at(0));
    for (llvm::Value*& ir : value.ir) {
      if (ir == nullptr) continue;
      llvm::Type* type = ir->getType();
      llvm::Type* bits = builder_.getIntNTy(type->getPrimitiveSizeInBits());
      llvm::Value* whole = builder_.CreateBitCast(ir, bits);
      const auto moved = [&](llvm::Value* word) {
        return builder_.CreateZExtOrTrunc(
            call(builder_, Intrinsic::Shuffle, {builder_.CreateZExtOrTrunc(word, builder_.getInt32Ty()), lane}), bits);
      };
      llvm::Value* result = moved(whole);
      if (bits->isIntegerTy(64))
        result = builder_.CreateOr(result, builder_.CreateShl(moved(builder_.CreateLShr(whole, 32)), 32));
      ir = builder_.CreateBitCast(result, type);
    }
    // A range that a branch has narrowed holds in the lanes that took it, and those are the ones that can be read.
    return value;
  }

  Value position() {
    const std::optional<int64_t> which = at(0).constant();
    if (!(which >= 0 && which < kernel::kPositionCount)) malformed("there is no such position");
    constexpr std::array<Range, 4> kRanges{
        {{0, kernel::kMaxBlockThreads - 1}, {0, INT32_MAX - 1}, {1, kernel::kMaxBlockThreads}, {1, INT32_MAX}}};
    return Numbers::number(kInt, kernel::position(builder_, *which), kRanges.at(*which / 3));
  }

  Value synchronise() {
    if (name_ == "barrier_count")
      return Numbers::number(kInt, call(builder_, Intrinsic::BarrierCount, builder_.truth(at(0))),
                             Range{0, kernel::kMaxBlockThreads});
    if (name_ == "ballot")
      return builder_.cast(Numbers::number({Type::UInt32}, call(builder_, Intrinsic::Ballot, builder_.truth(at(0)))),
                           kInt);
    if (name_ == "barrier" || name_ == "warp_barrier") {
      call(builder_, name_ == "barrier" ? Intrinsic::Barrier : Intrinsic::WarpBarrier);
    } else if (name_ == "fence") {
      call(builder_, Intrinsic::Fence, builder_.getInt1(at(0).constant() != 0));
    } else {
      malformed(formatted("there is no builtin '{0}'", name_));
    }
    return {};
  }

  Emitter& emitter_;
  Numbers& builder_;
  Arrays& arrays_;
  const std::string& name_;
  std::vector<Value> given_;
};

}  // namespace

Value call_builtin(Emitter& emitter, const std::string& name, Arguments arguments) {
  return BuiltinCall(emitter, name, std::move(arguments)).run();
}

}  // namespace cilica::translator::python
