// The part of the module bouton._kernel for counts.
#include <nanobind/nanobind.h>

#include "counts/transform.hpp"
#include "python/vectors.hpp"

namespace nb = nanobind;
using namespace nb::literals;

namespace bouton {

void bind_counts(nb::module_& module) {
  using WithoutGil = nb::call_guard<nb::gil_scoped_release>;
  module.def(
      "tally",
      [](const Vector<nb::ro>& values, const Vector<int64_t>& counts) {
        return tally(unsigned_values(values), span_of(counts));
      },
      "values"_a.noconvert(), "counts"_a.noconvert(), WithoutGil());
  module.def(
      "walsh", [](const Vector<int64_t>& numbers) { walsh(span_of(numbers)); },
      "numbers"_a.noconvert(), WithoutGil());
  module.def(
      "multiply_by_powers",
      [](const Vector<uint64_t>& products, const Vector<const int64_t>& bases, uint64_t exponent,
         uint64_t modulus) {
        multiply_by_powers(span_of(products), span_of(bases), exponent, modulus);
      },
      "products"_a.noconvert(), "bases"_a.noconvert(), "exponent"_a, "modulus"_a, WithoutGil());
}

}  // namespace bouton
