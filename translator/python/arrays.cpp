#include "python/arrays.h"

namespace cilica::translator::python {
namespace {

namespace id = llvm::Intrinsic;

Value as_element(Value record) {
  record.kind = Value::Array;
  record.unit = record.dtype->size;
  return record;
}

}  // namespace

Value Arrays::word(llvm::Value* ir, Range range) { return Numbers::number(kInt, ir, range); }

/// No array spans 2^31 units or more, so this cannot wrap for an index that is inside.
llvm::Value* Arrays::scaled(const Value& index, const Value& stride, bool is_inside) {
  llvm::Value* ir = builder_.bits(index, 32);
  if (stride.constant() == 1) return ir;
  return builder_.CreateMul(ir, builder_.bits(stride, 32), "", is_inside && stride.range.low >= 0, is_inside);
}

Value Arrays::dense(llvm::Value* address, const Dtype& dtype, std::vector<Value> lengths) {
  const size_t rank = lengths.size();
  Value array{.kind = Value::Array,
              .is_dense = true,
              .unit = dtype.size,
              .ir = {address, nullptr},
              .dtype = &dtype,
              .items = std::move(lengths)};
  array.items.resize(2 * rank, builder_.integer(1));
  // The product can wrap only in an empty array, which no index is inside.
  for (size_t axis = rank; axis-- > 1;)
    array.items[rank + axis - 1] = word(scaled(array.length(axis), array.stride(axis), false), kLengthRange);
  return array;
}

Value Arrays::size(const Value& array) {
  if (array.is_dense && array.rank() != 0) return word(scaled(array.length(0), array.stride(0), false), kLengthRange);
  Value product = builder_.integer(1);
  for (size_t axis = 0; axis < array.rank(); ++axis)
    product = axis == 0 ? array.length(0) : builder_.binary(Operator::Multiply, product, array.length(axis));
  return product;
}

Value Arrays::checked_index(const Value& index, const Value& length) {
  if (index.kind == Value::Number && index.type.type == Type::Bool)
    reject("A bool cannot be an index, since NumPy takes it for a mask. Use int().");
  const Value given = builder_.index(index);
  const unsigned width = Numbers::width_for({given.range});
  llvm::Value* ir = builder_.bits(given, width);
  llvm::Value* limit = builder_.bits(length, 32);
  const Range inside{0, INT32_MAX - 1};
  if (given.range.low >= 0) {
    builder_.check_index(ir, limit);
    return word(builder_.bits(given, 32), inside);
  }

  // The usual way costs the one comparison that C# has, and keeps the index as it is. Where that comparison is proved
  // or hoisted, the other way goes with it.
  llvm::BasicBlock* usual = builder_.GetInsertBlock();
  llvm::BasicBlock* wrapping = builder_.create_block();
  llvm::BasicBlock* faulted = builder_.create_block();
  llvm::BasicBlock* done = builder_.create_block();
  llvm::Value* wide_limit = builder_.CreateZExt(limit, ir->getType());
  const bool is_negative = given.range.high < 0;
  builder_.CreateCondBr(is_negative ? builder_.getTrue() : builder_.CreateICmpUGE(ir, wide_limit), wrapping, done,
                        builder_.unlikely());
  builder_.SetInsertPoint(wrapping);
  llvm::Value* from_end = builder_.CreateAdd(ir, wide_limit);
  llvm::Value* is_outside = builder_.CreateOr(builder_.CreateIsNotNeg(ir), builder_.CreateIsNeg(from_end));
  builder_.CreateCondBr(is_outside, faulted, done, builder_.unlikely());
  builder_.SetInsertPoint(faulted);
  call(builder_, kernel::Intrinsic::Raise,
       {builder_.getInt32(builder_.draft().add_fault_reason(FaultKind::Index, {})), builder_.bits(given, 64),
        builder_.CreateZExt(limit, builder_.getInt64Ty()), llvm::ConstantPointerNull::get(builder_.getPtrTy())});
  builder_.CreateUnreachable();
  builder_.SetInsertPoint(done);
  llvm::PHINode* result = builder_.CreatePHI(ir->getType(), 2);
  result->addIncoming(ir, usual);
  result->addIncoming(from_end, wrapping);
  return word(builder_.CreateTrunc(result, builder_.getInt32Ty()), inside);
}

std::array<Value, 3> Arrays::resolve_slice(const Value& slice, const Value& length) {
  const auto less = [&](llvm::Value* a, llvm::Value* b) { return builder_.CreateICmpSLT(a, b); };
  const auto clamped = [&](llvm::Value* value, llvm::Value* low, llvm::Value* high) {
    return builder_.choose(less(value, low), low, builder_.choose(less(high, value), high, value));
  };
  // Anything beyond a word acts as the largest word does.
  const auto as_word = [&](const Value& given) {
    const Value value = builder_.index(given);
    if (Range{-INT32_MAX, INT32_MAX}.contains(value.range)) return builder_.bits(value, 32);
    return builder_.CreateTrunc(
        clamped(builder_.bits(value, 64), builder_.getInt64(-INT32_MAX), builder_.getInt64(INT32_MAX)),
        builder_.getInt32Ty());
  };
  llvm::Value* zero = builder_.getInt32(0);
  llvm::Value* one = builder_.getInt32(1);
  llvm::Value* step = slice.items[2].kind == Value::None ? one : as_word(slice.items[2]);
  builder_.raise_if(builder_.CreateIsNull(step), "ValueError: slice step cannot be zero");
  llvm::Value* goes_down = less(step, zero);
  llvm::Value* count = builder_.bits(length, 32);
  llvm::Value* low = builder_.CreateSExt(goes_down, builder_.getInt32Ty());
  llvm::Value* high = low == zero ? count : builder_.CreateAdd(count, low);
  const auto bound = [&](const Value& given, llvm::Value* otherwise) {
    if (given.kind == Value::None) return otherwise;
    llvm::Value* value = as_word(given);
    return clamped(builder_.choose(less(value, zero), builder_.CreateAdd(value, count), value), low, high);
  };
  llvm::Value* start = bound(slice.items[0], builder_.choose(goes_down, high, low));
  llvm::Value* stop = bound(slice.items[1], builder_.choose(goes_down, low, high));
  llvm::Value* distance = builder_.choose(goes_down, builder_.CreateSub(start, stop), builder_.CreateSub(stop, start));
  llvm::Value* taken = distance;
  if (step != one) {
    llvm::Value* pace = step == zero ? one : builder_.choose(goes_down, builder_.CreateNeg(step), step);
    taken = builder_.CreateAdd(builder_.CreateUDiv(builder_.CreateSub(distance, one), pace), one);
  }
  llvm::Value* has_any = less(zero, distance);
  return {word(builder_.choose(has_any, start, zero), kLengthRange),
          word(builder_.choose(has_any, taken, zero), kLengthRange), word(step, kWordRange)};
}

Value Arrays::moved(const Value& array, llvm::Value* offset, std::vector<Value> lengths,
                    const std::vector<Value>& strides) {
  Value view = array;
  view.items = std::move(lengths);
  llvm::append_range(view.items, strides);
  if (offset == nullptr) return view;
  llvm::GEPNoWrapFlags flags = view.items.empty() ? llvm::GEPNoWrapFlags::inBounds() : llvm::GEPNoWrapFlags::none();
  const bool goes_up = array.is_dense;
  if (goes_up && view.items.empty()) flags |= llvm::GEPNoWrapFlags::noUnsignedWrap();
  llvm::Value* wide = goes_up ? builder_.CreateZExt(offset, builder_.getInt64Ty(), "", /*IsNonNeg=*/true)
                              : builder_.CreateSExt(offset, builder_.getInt64Ty());
  view.ir[0] = builder_.CreateGEP(llvm::ArrayType::get(builder_.getInt8Ty(), array.unit), array.ir[0], wide, "", flags);
  return view;
}

Value Arrays::view(const Value& array, const Value& index) {
  std::vector<Value> indices = index.kind == Value::Tuple ? index.items : std::vector{index};
  const auto used = static_cast<size_t>(llvm::count_if(
      indices, [](const Value& each) { return each.kind != Value::None && each.kind != Value::Ellipsis; }));
  if (used > array.rank()) reject("{0} indices are too many for {1}.", used, describe(array));
  if (llvm::none_of(indices, [](const Value& each) { return each.kind == Value::Ellipsis; }))
    indices.push_back({.kind = Value::Ellipsis});

  llvm::Value* offset = nullptr;
  std::vector<Value> lengths;
  std::vector<Value> strides;
  bool is_dense = array.is_dense;
  size_t axis = 0;
  size_t skipped = array.rank() - used;
  const auto advance = [&](const Value& by) {
    llvm::Value* step = scaled(by, array.stride(axis), true);
    offset = offset == nullptr ? step : builder_.CreateAdd(offset, step, "", array.is_dense, true);
  };
  for (const Value& each : indices) {
    if (each.kind == Value::None) {
      lengths.push_back(builder_.integer(1));
      strides.push_back(builder_.integer(0));
      is_dense = false;
    } else if (each.kind == Value::Ellipsis) {
      for (; skipped != 0; --skipped, ++axis) {
        lengths.push_back(array.length(axis));
        strides.push_back(array.stride(axis));
      }
    } else if (each.kind == Value::Slice) {
      const auto [start, length, step] = resolve_slice(each, array.length(axis));
      is_dense &= lengths.empty() && step.constant() == 1;
      advance(start);
      lengths.push_back(length);
      strides.push_back(step.constant() == 1 ? array.stride(axis)
                                             : word(scaled(step, array.stride(axis), false), kWordRange));
      ++axis;
    } else {
      if (each.kind == Value::Array || each.kind == Value::Tuple)
        reject("An index cannot be {0}, since that would make a new array. Index in a loop.", describe(each));
      is_dense &= lengths.empty();
      advance(checked_index(each, array.length(axis)));
      ++axis;
    }
  }
  Value result = moved(array, offset, std::move(lengths), strides);
  result.is_dense = is_dense;
  return result;
}

Value Arrays::row(const Value& array, const Value& index) {
  const auto middle = array.items.begin() + static_cast<ptrdiff_t>(array.rank());
  return moved(array, scaled(index, array.stride(0), true), {array.items.begin() + 1, middle},
               {middle + 1, array.items.end()});
}

Value Arrays::item(const Value& array, const Value& index) { return read(row(array, index)); }

std::optional<Value> Arrays::field(const Value& records, const Value& name_or_number) {
  const std::vector<Dtype::Field>& fields = records.dtype->fields;
  auto found = std::ranges::find(fields, name_or_number.text, &Dtype::Field::name);
  if (const auto number = name_or_number.constant()) {
    const auto count = static_cast<int64_t>(fields.size());
    if (*number >= -count && *number < count) found = fields.begin() + (*number + count) % count;
  }
  if (found == fields.end()) return std::nullopt;

  std::vector<Value> lengths;
  for (const uint32_t length : found->shape) lengths.push_back(builder_.integer(length));
  Value inner = dense(builder_.CreatePtrAdd(records.ir[0], builder_.getInt32(found->offset)), *found->dtype, lengths);
  inner.is_copy = records.is_copy;
  if (records.rank() == 0) return inner;
  if (inner.rank() != 0)
    reject("The field '{0}' is an array. Choose the record first, and then the field.", found->name);
  inner.items = records.items;
  inner.unit = records.unit;
  inner.is_dense = false;
  return inner;
}

Value Arrays::parts(Numbers& builder, const Value& array, bool is_imaginary) {
  Value part = array;
  part.dtype = &Dtypes::of({part_of(array.dtype->number->type)});
  part.is_dense = false;
  if (is_imaginary) part.ir[0] = builder.CreatePtrAdd(array.ir[0], builder.getInt32(part.dtype->size));
  return part;
}

Value Arrays::reshape(const Value& array, const std::vector<Value>& lengths) {
  if (!array.is_dense)
    reject("Only an array without gaps, in row-major order, can be reshaped or flattened. Index it by axis.");
  const char* const mismatch = "ValueError: the new shape does not have the array's size";
  const Value total = size(array);
  const auto open = llvm::find_if(lengths, [](const Value& length) { return length.constant() == -1; });
  std::vector<Value> words;
  Value product = builder_.integer(1);
  for (const Value& length : lengths) {
    if (open != lengths.end() && &length == &*open) continue;
    const Value given = builder_.index(length);
    builder_.raise_if(builder_.CreateICmpUGT(builder_.bits(given, 64), builder_.getInt64(INT32_MAX)), mismatch);
    words.push_back(word(builder_.bits(given, 32), kLengthRange));
    product = builder_.binary(Operator::Multiply, product, words.back());
    builder_.raise_if(builder_.is_outside(product, Type::Int32), mismatch);
    product = word(builder_.bits(product, 32), kLengthRange);
  }
  if (open != lengths.end()) {
    const Value rest = builder_.binary(Operator::FloorDivide, total, product);
    words.insert(words.begin() + (open - lengths.begin()), rest);
    product = builder_.binary(Operator::Multiply, product, rest);
  }
  builder_.raise_if(builder_.compare(Relation::NotEqual, product, total).ir[0], mismatch);
  Value result = dense(array.ir[0], *array.dtype, std::move(words));
  result.is_copy = array.is_copy;
  return result;
}

Value Arrays::read(const Value& array) {
  if (array.rank() != 0) return array;
  if (!array.dtype->number)
    return {.kind = Value::Record, .is_copy = array.is_copy, .ir = array.ir, .dtype = array.dtype};
  const NumberType type = *array.dtype->number;
  const Type part = part_of(type.type);
  const auto load = [&](uint32_t which) {
    return builder_.CreateAlignedLoad(builder_.memory_type(part), builder_.offset(array.ir[0], which * size_of(part)),
                                      llvm::Align(1));
  };
  llvm::Value* first = load(0);
  return is_complex(type.type) ? Numbers::complex(type, first, load(1)) : builder_.from_memory(type, first);
}

llvm::Value* Arrays::address_to_write(const Value& element) {
  if (element.is_copy)
    reject("This is part of a record that was passed by value, so a change would be lost. Pass an array of records.");
  return element.ir[0];
}

void Arrays::write_element(const Value& element, const Value& value) {
  llvm::Value* address = address_to_write(element);
  const Dtype& dtype = *element.dtype;
  if (dtype.number) {
    const Value converted = builder_.convert_to_store(value, *dtype.number);
    builder_.CreateAlignedStore(builder_.to_memory(converted), address, llvm::Align(1));
    if (is_complex(converted.type.type))
      builder_.CreateAlignedStore(converted.ir[1], builder_.offset(address, dtype.size / 2), llvm::Align(1));
    return;
  }

  const size_t count = value.kind == Value::Record  ? value.dtype->fields.size()
                       : value.kind == Value::Tuple ? value.items.size()
                                                    : dtype.fields.size();
  if (count != dtype.fields.size())
    reject("A record of {0} fields cannot take {1} values.", dtype.fields.size(), count);
  for (size_t i = 0; i < count; ++i) {
    const Value which = builder_.integer(static_cast<int64_t>(i));
    const Value part = value.kind == Value::Record  ? read(*field(value, which))
                       : value.kind == Value::Tuple ? value.items[i]
                                                    : as_number(value);
    write(*field(element, which), part);
  }
}

llvm::Value* Arrays::check_overlap(const Value& to, const Value& from) {
  const auto extent = [&](const Value& array) {
    std::array<llvm::Value*, 2> ends{array.ir[0],
                                     builder_.CreatePtrAdd(array.ir[0], builder_.getInt64(array.dtype->size))};
    for (size_t axis = 0; axis < array.rank(); ++axis) {
      llvm::Value* last = builder_.CreateSub(builder_.bits(array.length(axis), 64), builder_.getInt64(1));
      llvm::Value* reach = builder_.CreateMul(builder_.CreateMul(last, builder_.bits(array.stride(axis), 64)),
                                              builder_.getInt64(array.unit));
      ends[0] = builder_.CreatePtrAdd(ends[0], builder_.CreateBinaryIntrinsic(id::smin, reach, builder_.getInt64(0)));
      ends[1] = builder_.CreatePtrAdd(ends[1], builder_.CreateBinaryIntrinsic(id::smax, reach, builder_.getInt64(0)));
    }
    return ends;
  };
  const auto [to_first, to_end] = extent(to);
  const auto [from_first, from_end] = extent(from);
  llvm::Value* overlaps =
      builder_.CreateAnd(builder_.CreateICmpULT(to_first, from_end), builder_.CreateICmpULT(from_first, to_end));
  overlaps = builder_.CreateAnd(overlaps, builder_.truth(size(to)));

  // Lines with one stride, and blocks without gaps, are copied right in one direction or the other.
  llvm::Value* has_direction = builder_.getInt1(to.is_dense && from.is_dense);
  if (to.rank() == 1) has_direction = builder_.compare(Relation::Equal, to.stride(0), from.stride(0)).ir[0];
  if (to.rank() != from.rank() || to.dtype != from.dtype || to.unit != from.unit) has_direction = builder_.getFalse();
  builder_.raise_if(builder_.CreateAnd(overlaps, builder_.CreateNot(has_direction)),
                    "ValueError: these two slices overlap, with different strides. Copy through a local array");
  llvm::Value* is_ahead =
      builder_.CreateXor(builder_.CreateICmpUGT(to.ir[0], from.ir[0]), builder_.CreateIsNeg(to.stride(0).ir[0]));
  return builder_.CreateAnd(overlaps, is_ahead);
}

void Arrays::fill(const Value& array, const Value& value, llvm::Value* goes_down) {
  if (array.rank() == 0) return write_element(array, value.kind == Value::Array ? read(value) : value);
  const char* const mismatch = "ValueError: the shapes on the two sides of the assignment differ";
  const Value& length = array.length(0);
  const bool is_sequence = value.kind == Value::Tuple && array.dtype->number;
  if (is_sequence &&
      (array.rank() == 1 || llvm::all_of(value.items, [](const Value& each) { return each.kind != Value::Number; }))) {
    builder_.raise_if(builder_.compare(Relation::NotEqual, length, builder_.integer(std::ssize(value.items))).ir[0],
                      mismatch);
    for (const auto& [i, each] : llvm::enumerate(value.items))
      write(row(array, builder_.integer(static_cast<int64_t>(i))), each);
    return;
  }

  const bool is_matched = value.kind == Value::Array && value.rank() == array.rank();
  llvm::Value* is_repeated = builder_.getFalse();
  if (is_matched) {
    is_repeated = builder_.compare(Relation::NotEqual, length, value.length(0)).ir[0];
    builder_.raise_if(
        builder_.CreateAnd(is_repeated,
                           builder_.compare(Relation::NotEqual, value.length(0), builder_.integer(1)).ir[0]),
        mismatch);
  }
  llvm::Value* count = builder_.bits(length, 32);
  llvm::BasicBlock* before = builder_.GetInsertBlock();
  llvm::BasicBlock* head = builder_.create_block();
  llvm::BasicBlock* body = builder_.create_block();
  llvm::BasicBlock* done = builder_.create_block();
  builder_.CreateBr(head);
  builder_.SetInsertPoint(head);
  llvm::PHINode* pass = builder_.CreatePHI(builder_.getInt32Ty(), 2);
  pass->addIncoming(builder_.getInt32(0), before);
  builder_.CreateCondBr(builder_.CreateICmpSLT(pass, count), body, done);
  builder_.SetInsertPoint(body);
  llvm::Value* at = builder_.choose(goes_down, builder_.CreateAdd(count, builder_.CreateNot(pass)), pass);
  const Value source =
      is_matched ? row(value, word(builder_.choose(is_repeated, builder_.getInt32(0), at), kLengthRange)) : value;
  fill(row(array, word(at, kLengthRange)), source, goes_down);
  llvm::Value* next = builder_.CreateAdd(pass, builder_.getInt32(1), "", true, true);
  pass->addIncoming(next, builder_.GetInsertBlock());
  builder_.CreateBr(head);
  builder_.SetInsertPoint(done);
}

void Arrays::write(const Value& array, const Value& value) {
  const Value target = array.kind == Value::Record ? as_element(array) : array;
  if (value.kind != Value::Array || value.rank() == 0)
    return fill(target, value.kind == Value::Array ? read(value) : value, builder_.getFalse());
  if (value.rank() > target.rank())
    reject("{0} cannot be assigned to {1}.", describe(value), target.rank() == 0 ? "one element" : describe(target));
  fill(target, value, check_overlap(target, value));
}

}  // namespace cilica::translator::python
