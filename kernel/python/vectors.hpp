// Buffers of one dimension, as the bindings take them.
#pragma once

#include <nanobind/ndarray.h>

#include <span>

#include "support/values.hpp"

namespace bouton {

template <class... Traits>
using Vector =
    nanobind::ndarray<Traits..., nanobind::ndim<1>, nanobind::c_contig, nanobind::device::cpu>;

template <class Array>
auto span_of(const Array& array) {
  return std::span(array.data(), array.size());
}

template <class Array>
ValueSpan unsigned_values(const Array& array) {
  require(array.dtype().code == static_cast<uint8_t>(nanobind::dlpack::dtype_code::UInt),
          "the buffer must hold unsigned integers");
  return {array.data(), array.size(), array.itemsize()};
}

}  // namespace bouton
