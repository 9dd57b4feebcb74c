#include "algorithms.h"

#include <pybind11/stl.h>

#include "arguments.h"

namespace cilica::python {
namespace {

/// Holds the arguments of one call. None stands for an argument that is left out.
class Call {
 public:
  explicit Call(Stream& stream) : stream_(stream) {}

  /// A device array without gaps, or a NumPy array whose one element is a value that the call may write.
  const cilica_argument* argument(py::handle object) {
    if (object.is_none()) return nullptr;
    if (py::isinstance<py::array>(object)) {
      auto cell = py::reinterpret_borrow<py::array>(object);
      if (cell.size() != 1) throw py::value_error("A value must be one number or record.");
      const Element& element = Element::of(cell.dtype());
      return &arguments_.emplace_back(
          cilica_argument{element.type, element.size, 0, 0, 0, 0, 0, 0, 0, cell.mutable_data()});
    }
    const auto& array = object.cast<const Array&>();
    if (!array.geometry().is_dense()) throw py::value_error("The array must be in row-major order without gaps.");
    memories_.push_back(array.memory.get());
    return &arguments_.emplace_back(cilica_argument{array.element->type, array.element->size, 1, 0,
                                                    array.memory->buffer.get(), static_cast<uint64_t>(array.offset),
                                                    static_cast<uint64_t>(array.geometry().count()), 0, 0, nullptr});
  }

  /// A pair of a kernel and the arrays that it has captured.
  const cilica_operator* function(py::handle object) {
    if (object.is_none()) return nullptr;
    const auto pair = object.cast<py::tuple>();
    Arguments& captured = *captured_.emplace_back(std::make_unique<Arguments>(true));
    for (const py::handle each : pair[1].cast<py::tuple>()) captured.add(each);
    captured.finish(true);
    stream_.hold(pair);
    memories_.insert(memories_.end(), captured.memories().begin(), captured.memories().end());
    return &operators_.emplace_back(cilica_operator{
        pair[0].cast<const Handle&>().get(), static_cast<uint32_t>(captured.list().size()), captured.list().data()});
  }

  template <typename Function, typename... Rest>
  void run(Function function, Rest... rest) {
    for (const Memory* memory : memories_) memory->acquire(stream_);
    check(stream_.enqueue([&] { return function(stream_.handle(), rest...); }));
    for (const Memory* memory : memories_) memory->release(stream_);
  }

 private:
  Stream& stream_;
  std::deque<cilica_argument> arguments_;
  std::deque<cilica_operator> operators_;
  std::vector<std::unique_ptr<Arguments>> captured_;
  std::vector<const Memory*> memories_;
};

void fold(Stream& stream, int combination, uint32_t flags, py::handle source, py::handle map, py::handle combine,
          py::handle seed, py::handle result) {
  Call call(stream);
  const cilica_fold_descriptor descriptor{sizeof descriptor,
                                          static_cast<cilica_combination>(combination),
                                          flags,
                                          call.argument(source),
                                          call.function(map),
                                          call.function(combine),
                                          call.argument(seed),
                                          call.argument(result)};
  call.run(py::isinstance<py::array>(result) ? cilica_reduce : cilica_scan, &descriptor);
}

void sort(Stream& stream, uint32_t flags, py::handle keys, py::handle values, py::handle key) {
  Call call(stream);
  const cilica_sort_descriptor descriptor{sizeof descriptor, flags, call.argument(keys), call.argument(values),
                                          call.function(key)};
  call.run(cilica_sort, &descriptor);
}

py::tuple select(Stream& stream, py::handle keys, py::handle test, py::handle values) {
  Call call(stream);
  const cilica_select_descriptor descriptor{sizeof descriptor, call.argument(keys), call.function(test),
                                            call.argument(values)};
  cilica_buffer buffer = 0;
  uint64_t count = 0;
  call.run(cilica_select, &descriptor, &buffer, &count);
  return py::make_tuple(std::make_shared<Memory>(stream.device(), py::none(), Handle(buffer), 0), count);
}

void histogram(Stream& stream, py::handle source, py::handle map, py::handle edges, py::handle counts) {
  Call call(stream);
  const cilica_histogram_descriptor descriptor{sizeof descriptor, call.argument(source), call.function(map),
                                               call.argument(edges), call.argument(counts)};
  call.run(cilica_histogram, &descriptor);
}

void fill_random(Stream& stream, int distribution, std::array<uint64_t, 3> place, py::handle first, py::handle second,
                 py::handle result) {
  Call call(stream);
  const cilica_random_descriptor descriptor{sizeof descriptor,
                                            CILICA_GENERATOR_PHILOX,
                                            static_cast<cilica_distribution>(distribution),
                                            place[0],
                                            place[1],
                                            place[2],
                                            call.argument(first),
                                            call.argument(second),
                                            call.argument(result)};
  call.run(cilica_fill_random, &descriptor);
}

const char* blas(Stream& stream, const std::string& routine, const std::vector<py::object>& given) {
  Call call(stream);
  std::vector<cilica_argument> arguments;
  for (const py::object& each : given) {
    if (each.is_none()) throw py::type_error("A BLAS routine takes no None.");
    arguments.push_back(*call.argument(each));
  }
  const char* provider = nullptr;
  call.run(cilica_blas, routine.c_str(), arguments.data(), static_cast<uint32_t>(arguments.size()), &provider);
  return provider;
}

const char* fft(Stream& stream, int kind, int type, uint32_t flags, std::vector<uint32_t> lengths, uint32_t batch,
                py::handle input, py::handle output) {
  Call call(stream);
  const auto rank = static_cast<uint32_t>(lengths.size());
  lengths.resize(3);
  const cilica_fft_descriptor descriptor{sizeof descriptor,
                                         static_cast<cilica_fft_kind>(kind),
                                         static_cast<cilica_type>(type),
                                         flags,
                                         rank,
                                         lengths[0],
                                         lengths[1],
                                         lengths[2],
                                         batch,
                                         0,
                                         0,
                                         0,
                                         0,
                                         call.argument(input),
                                         call.argument(output)};
  const char* provider = nullptr;
  call.run(cilica_fft, &descriptor, &provider);
  return provider;
}

}  // namespace

void bind_algorithms(py::module_& module) {
  module.def("fold", fold);
  module.def("sort", sort);
  module.def("select", select);
  module.def("histogram", histogram);
  module.def("fill_random", fill_random);
  module.def("blas", blas);
  module.def("fft", fft);
}

}  // namespace cilica::python
