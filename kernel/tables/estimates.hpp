// Arithmetic for estimates of memory, whose lengths may be absurdly large.
#pragma once

#include <algorithm>

#include "support/values.hpp"

namespace bouton {

inline size_t saturated(double bytes) {
  return bytes < static_cast<double>(SIZE_MAX) ? static_cast<size_t>(bytes) : SIZE_MAX;
}

// The largest value of `length` heaps, if values keep the pace they had in the first `heaps`.
inline size_t projected_value(size_t largest, size_t heaps, size_t length) {
  const double pace = static_cast<double>(largest + 1) / static_cast<double>(heaps + 1);
  return std::max(largest, saturated(std::min<double>(pace * length, UINT32_MAX)));
}

}  // namespace bouton
