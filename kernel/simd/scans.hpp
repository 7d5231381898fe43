// Single passes over arrays that are too long for a loop in Python.
#pragma once

#include <limits>
#include <optional>
#include <stdexcept>

#include "simd/instructions.hpp"

namespace bouton {

// The least i with left[i] ^ right[size - 1 - i] == value.
inline std::optional<size_t> find_split(ValueSpan left, ValueSpan right, uint64_t value) {
  if (left.size != right.size || left.width != right.width) {
    throw std::invalid_argument("left and right must have one length and one item size");
  }
  const size_t index = left.visit([&]<class Value>(const Value* lefts) {
    if (value > std::numeric_limits<Value>::max()) return left.size;
    const Value* right_end = static_cast<const Value*>(right.data) + right.size;
    const Instructions& best = *available_instructions().front();
    return best.find_split(lefts, right_end, left.size, static_cast<Value>(value));
  });
  return index < left.size ? std::optional(index) : std::nullopt;
}

inline uint64_t xor_all(ValueSpan span) {
  return span.visit([&]<class Value>(const Value* values) {
    Value sum = 0;
    for (size_t i = 0; i < span.size; ++i) sum ^= values[i];
    return uint64_t{sum};
  });
}

// The least i >= start for which span[i] has one of `bits` set.
inline std::optional<size_t> find_bits(ValueSpan span, uint64_t bits, size_t start) {
  return span.visit([&](const auto* values) -> std::optional<size_t> {
    for (size_t i = start; i < span.size; ++i) {
      if (values[i] & bits) return i;
    }
    return std::nullopt;
  });
}

}  // namespace bouton
