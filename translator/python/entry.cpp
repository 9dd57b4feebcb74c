// The kernel's entry, and how its arguments arrive.
//
//   arguments  two tuples: those of the call, and the arrays that its functions have captured
//   tuple      text: any names; argument...
//   none       it takes no parameter
//   scalar     dtype or record. One parameter. With the text "word" or "length" it is a Python int that travels as an
//              int32, and in the second case is not negative
//   array      text: "rank layout"; dtype or record. With the layout "dense" and a rank of 1 to 3, one parameter.
//              Otherwise an array of rank 1 that spans it, and then as int32 where its first element is in that, its
//              lengths and its strides. The span is of elements for the layout "strided", and of uint8 for "bytes"
#include "kernel/llvm_session.h"
#include "passes/make_portable.h"
#include "python/emitter.h"
#include "translator/python.h"

namespace cilica::translator {
namespace python {

Emitter::Emitter(Translation& translation, llvm::Function& function)
    : translation_(translation),
      function_(function),
      builder_(draft_, function),
      current_(&activations_.emplace_back(Activation{.subprogram = function.getSubprogram()})) {}

uint32_t Emitter::add_parameter(const Dtype& dtype, uint32_t rank, const std::string& name) {
  Parameter parameter;
  parameter.name = name;
  parameter.type_name =
      (dtype.number ? name_of(*dtype.number) : "record") + (rank != 0 ? "[" + std::string(rank - 1, ',') + "]" : "");
  parameter.argument = parameter_count_++;
  parameter.type = dtype.number ? value_type_of(dtype.number->type) : ValueType::Struct;
  parameter.size = dtype.size;
  parameter.alignment = dtype.alignment;
  parameter.rank = rank;
  return draft_.parameter_for(std::move(parameter));
}

llvm::Value* Emitter::receive_bytes(const Dtype& dtype, const std::string& name) {
  const uint32_t index = add_parameter(dtype, 0, name);
  return kernel::argument_at(builder_, draft_.kernel().signature.parameters[index].offset);
}

Value Emitter::receive_array(const Node& argument, const std::string& name) {
  constexpr uint64_t kMaxRank = 64;
  const Dtype& dtype = translation_.dtypes.read(argument[0]);
  const uint64_t rank = argument.number();
  const std::string layout = argument.words().back();
  const bool is_dense = layout == "dense";
  if (rank > (is_dense ? 3 : kMaxRank) || (is_dense && rank == 0)) malformed("an array has a bad rank");
  const Dtype& unit = layout == "bytes" ? Dtypes::of({Type::UInt8}) : dtype;
  llvm::Value* given = builder_.array_parameter(add_parameter(unit, is_dense ? rank : 1, name));
  std::vector<Value> items;
  if (is_dense) {
    for (uint32_t axis = 0; axis < rank; ++axis)
      items.push_back(Numbers::number(kInt, builder_.array_length(given, axis), kLengthRange));
    return arrays_.dense(builder_.array_data(given), dtype, std::move(items));
  }

  const auto word = [&](const char* part, Range range) {
    return Numbers::number(
        kInt, builder_.CreateLoad(builder_.getInt32Ty(), receive_bytes(Dtypes::of({Type::Int32}), name + part)), range);
  };
  llvm::Value* first = builder_.CreateGEP(llvm::ArrayType::get(builder_.getInt8Ty(), unit.size),
                                          builder_.array_data(given), builder_.bits(word(".offset", kLengthRange), 64));
  for (uint64_t i = 0; i < 2 * rank; ++i)
    items.push_back(i < rank ? word(".shape", kLengthRange) : word(".strides", kWordRange));
  return {.kind = Value::Array, .unit = unit.size, .ir = {first, nullptr}, .dtype = &dtype, .items = std::move(items)};
}

Value Emitter::receive(const Node& argument, const std::string& name) {
  if (argument.kind == "none") return {};
  if (argument.kind == "array") return receive_array(argument, name);
  if (argument.kind == "tuple") {
    Value tuple{.kind = Value::Tuple, .text = argument.text};
    for (const Node& item : argument.children) tuple.items.push_back(receive(item, name));
    return tuple;
  }
  if (!argument.text.empty()) {
    llvm::Value* word = builder_.CreateLoad(builder_.getInt32Ty(), receive_bytes(Dtypes::of({Type::Int32}), name));
    return Numbers::number(kInt, word, argument.text == "length" ? kLengthRange : kWordRange);
  }
  const Dtype& dtype = translation_.dtypes.read(argument[0]);
  Value element = arrays_.dense(receive_bytes(dtype, name), dtype, {});
  if (!dtype.number) {
    // Not every target can take the address of an argument.
    llvm::Value* copy = builder_.stack_slot({dtype.size, 8, true, {}});
    builder_.CreateMemCpy(copy, llvm::Align(1), element.ir[0], llvm::Align(1), dtype.size);
    element.ir[0] = copy;
    element.is_copy = true;
  }
  return arrays_.read(element);
}

std::vector<Value> Emitter::receive_all() {
  const Node& arguments = translation_.arguments;
  const std::vector<Node>& parameters = translation_.program[0][1].children;
  std::vector<Value> given;
  for (const auto& [i, argument] : llvm::enumerate(arguments[0].children))
    given.push_back(receive(argument, parameters.empty() ? "" : parameters[std::min(i, parameters.size() - 1)].text));
  for (const auto& [argument, name] : llvm::zip(arguments[1].children, arguments[1].words()))
    captured_.push_back(receive(argument, name));
  return given;
}

void Emitter::report(const Refused& refused) {
  const std::unique_ptr<llvm::Instruction, llvm::ValueDeleter> place(new llvm::UnreachableInst(builder_.getContext()));
  place->setDebugLoc(builder_.getCurrentDebugLocation());
  const kernel::SourceMap& sources = draft_.kernel().sources;
  const kernel::CallChain chain = sources.chain_of(*place);
  std::string message = formatted("The kernel {0} cannot be translated.\n", draft_.kernel().name);
  if (!chain.empty()) {
    const SourceLine at = sources.line(chain.front());
    message += formatted("{0}({1},{2}): ", at.file, at.line, at.column);
  }
  throw UserError(UserError::Kind::Refused, message + "error: " + refused.message + sources.describe(chain));
}

void Emitter::emit_entry() {
  try {
    call_function({.kind = Value::Function, .node = &translation_.program[0]}, {receive_all()});
    builder_.CreateRetVoid();
  } catch (const Unreachable&) {  // NOLINT(bugprone-empty-catch): the kernel always raises.
  } catch (const Refused& refused) {
    report(refused);
  }
}

}  // namespace python

Kernel translate_python(std::string_view program, std::string_view arguments) {
  std::shared_ptr<const kernel::PortableKernel> portable;
  try {
    const python::Node tree = python::parse_tree(program);
    const python::Node types = python::parse_tree(arguments);
    kernel::with_module({}, [&](llvm::Module& module) {
      kernel::Draft draft(module, tree[0].text);
      python::Translation translation{draft, tree, types};
      python::Emitter(translation, *draft.create_entry()).emit_entry();
      const std::vector<std::string> options = tree.words();
      portable = std::make_shared<kernel::PortableKernel>(passes::make_portable(
          draft, {llvm::is_contained(options, "fastmath"), llvm::is_contained(options, "unchecked")}));
    });
  } catch (const UserError& error) {
    if (error.kind() != UserError::Kind::BadFile) throw;
    throw UserError(error.kind(),
                    formatted("This is not a syntax tree from this version of the cilica package: {0}.", error.what()));
  }
  return Kernel(std::move(portable));
}

}  // namespace cilica::translator
