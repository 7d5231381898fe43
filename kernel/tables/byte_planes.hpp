#pragma once

#include <vector>

#include "simd/instructions.hpp"

namespace bouton {

// The table as two planes of bytes, forwards, and its first half also backwards, so that the two
// parts of neighbouring splits lie side by side. Values must be below Bytes::kValueLimit.
class BytePlanes {
 public:
  void catch_up(Values& values) {
    if (values.size() + kSlack > capacity_) {
      capacity_ = (values.size() + values.size() / 4) / 128 * 128 + 2 * kSlack;
      lines_ = std::vector<Strip>(3 * capacity_ / sizeof(Strip));
      copied_ = 0;
    }
    uint8_t* const bytes = reinterpret_cast<uint8_t*>(lines_.data());
    values.visit([&](const auto* g) {
      for (; copied_ < values.size(); ++copied_) {
        const uint32_t value = g[copied_];
        const auto put = [&](size_t index) {
          bytes[index] = Bytes::coarse_of(value);
          bytes[index + fine_offset()] = Bytes::fine_of(value);
        };
        put(capacity_ / 2 + copied_);
        if (copied_ <= capacity_ / 2) put(capacity_ / 2 - copied_);
      }
    });
  }

  Bytes rising_from(size_t heap) const { return at(capacity_ / 2 + heap); }
  Bytes falling_from(size_t heap) const { return at(capacity_ / 2 - heap); }

 private:
  static constexpr size_t kSlack = 512;  // totals run ahead of the table

  size_t fine_offset() const { return capacity_ / 2 * 3; }
  Bytes at(size_t index) const {
    const auto* bytes = reinterpret_cast<const uint8_t*>(lines_.data()) + index;
    return {bytes, bytes + fine_offset()};
  }

  std::vector<Strip> lines_;  // for their alignment
  size_t capacity_ = 0, copied_ = 0;
};

}  // namespace bouton
