// The misère part of the module bouton._kernel.
#include <nanobind/nanobind.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include "misere/candidate.hpp"

namespace nb = nanobind;
using namespace nb::literals;

namespace bouton {
namespace {

// The polls are so frequent that the GIL is kept; other threads get their turn in them.
StepMeter polling(const nb::callable& poll) {
  return StepMeter([&poll] { poll(); });
}

nb::bytes as_bytes(const std::vector<Element>& elements, size_t first = 0) {
  first = std::min(first, elements.size());
  return nb::bytes(elements.data() + first, (elements.size() - first) * sizeof(Element));
}

}  // namespace

void bind_misere(nb::module_& module) {
  using Triples = std::vector<std::tuple<uint32_t, uint32_t, uint32_t>>;
  nb::class_<Candidate>(module, "Candidate")
      .def(nb::init<>())
      .def(
          "add_heap",
          [](Candidate& self, std::vector<Heaps> listed, const Triples& splits,
             const nb::callable& poll) {
            HeapOptions options{std::move(listed), {}};
            for (const auto& [small, large, count] : splits)
              options.splits.push_back({small, large, count});
            StepMeter meter = polling(poll);
            return self.add_heap(std::move(options), meter);
          },
          "listed"_a, "splits"_a, "poll"_a)
      .def(
          "regrown",
          [](const Candidate& self, const Triples& cycles, const Heaps& wrong, size_t most_order,
             const nb::callable& poll) {
            std::vector<FreshHeap> fresh;
            for (const auto& [heap, index, period] : cycles) fresh.push_back({heap, index, period});
            StepMeter meter = polling(poll);
            return self.regrown(fresh, wrong, most_order, meter);
          },
          "fresh"_a, "wrong"_a, "most_order"_a, "poll"_a)
      .def(
          "least_failure",
          [](Candidate& self, const nb::callable& poll) {
            StepMeter meter = polling(poll);
            return self.least_failure(meter);
          },
          "poll"_a)
      .def("table", [](const Candidate& self) { return as_bytes(self.monoid().table); })
      .def(
          "values",
          [](const Candidate& self, size_t first) { return as_bytes(self.monoid().values, first); },
          "first"_a = 0)
      .def("loses",
           [](const Candidate& self) {
             return nb::bytes(self.monoid().loses.data(), self.monoid().order());
           })
      .def(
          "index",
          [](const Candidate& self, size_t heap) {
            return self.monoid().index_of(self.monoid().values.at(heap));
          },
          "heap"_a)
      .def("least_positions", [](const Candidate& self) {
        std::vector<Heaps> positions;
        for (size_t x = 0; x < self.monoid().order(); ++x)
          positions.push_back(self.monoid().least_position(x));
        return positions;
      });
}

}  // namespace bouton
