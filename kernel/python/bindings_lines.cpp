// The part of the module bouton._kernel for multiples of vectors.
#include <nanobind/nanobind.h>
#include <nanobind/stl/vector.h>

#include "python/vectors.hpp"
#include "search/lines.hpp"

namespace nb = nanobind;
using namespace nb::literals;

namespace bouton {

void bind_lines(nb::module_& module) {
  nb::class_<LineValues>(module, "LineValues")
      .def(
          "__init__",
          [](LineValues* self, const std::vector<Cell>& vectors, const Cell& corner) {
            new (self) LineValues(LineBox(vectors, corner));
          },
          "vectors"_a, "corner"_a)
      .def_prop_ro("bytes", &LineValues::bytes)
      .def_prop_ro("bound", &LineValues::bound)
      .def_prop_ro("largest", &LineValues::largest)
      .def_prop_ro("done", &LineValues::done)
      .def(
          "advance",
          [](LineValues& self, const Vector<>& values, double seconds) {
            const ValueSpan span = unsigned_values(values);
            const nb::gil_scoped_release release;
            self.advance(values.data(), span.size, span.width, Deadline(seconds));
          },
          "values"_a.noconvert(), "seconds"_a);

  nb::class_<LineLosers>(module, "LineLosers")
      .def(
          "__init__",
          [](LineLosers* self, const std::vector<Cell>& vectors, const Cell& corner, bool misere) {
            new (self) LineLosers(LineBox(vectors, corner), misere);
          },
          "vectors"_a, "corner"_a, "misere"_a)
      .def_prop_ro("bytes", &LineLosers::bytes)
      .def_prop_ro("done", &LineLosers::done)
      .def_prop_ro("count", [](const LineLosers& self) { return self.places().size; })
      .def("loses", &LineLosers::loses, "place"_a)
      .def("places",
           [](const LineLosers& self) {
             return nb::bytes(self.places().data, self.places().size * sizeof(uint64_t));
           })
      .def(
          "advance", [](LineLosers& self, double seconds) { self.advance(Deadline(seconds)); },
          "seconds"_a, nb::call_guard<nb::gil_scoped_release>());
}

}  // namespace bouton
