// Reads of bitmaps, in the form that makes each one a single load.
#pragma once

#include <array>
#include <bit>
#include <compare>
#include <cstring>
#include <span>
#include <vector>

#include "support/values.hpp"

namespace bouton {

// One bit for each of kBits heaps. The last byte is spare, so that 64 loaded bytes hold a whole
// strip at any shift within a byte. It may have set bits, which are right, but it proves nothing.
struct alignas(64) Strip {
  static constexpr size_t kWords = 8;
  static constexpr size_t kBits = 64 * kWords - 8;
  uint64_t words[kWords];

  bool is_full() const {
    uint64_t everywhere = words[kWords - 1] | ~(UINT64_MAX >> 8);
    for (size_t w = 0; w + 1 < kWords; ++w) everywhere &= words[w];
    return everywhere == UINT64_MAX;
  }
};

// The strip that starts `back` bits before a cursor in one row.
struct Read {
  uint32_t row, back;

  auto operator<=>(const Read&) const = default;

  std::int32_t offset(size_t row_bytes) const {
    return static_cast<std::int32_t>(row * row_bytes) - static_cast<std::int32_t>((back + 7) / 8);
  }
  size_t shift() const { return (0 - back) % 8; }
};

// Byte offsets from a cursor, grouped by shift: a group is ORed first and shifted once.
class ReadList {
 public:
  size_t size() const { return offsets_.size(); }
  std::span<const std::int32_t> with_shift(size_t shift) const {
    return {offsets_.data() + starts_[shift], offsets_.data() + starts_[shift + 1]};
  }

  // The groups share one array, which the processor fetches ahead far better than eight.
  void add(Read read, size_t row_bytes) {
    offsets_.emplace_back();
    for (size_t later = 7; later > read.shift(); --later) {
      offsets_[starts_[later + 1]++] = offsets_[starts_[later]];
    }
    offsets_[starts_[read.shift() + 1]++] = read.offset(row_bytes);
  }

  void clear() {
    offsets_.clear();
    starts_ = {};
  }

 private:
  std::vector<std::int32_t> offsets_;
  std::array<uint32_t, 9> starts_{};
};

// Bit k of a row is bit k % 8 of its byte k / 8, whatever the processor's byte order.
inline uint64_t load_bits(const uint8_t* bytes) {
  uint64_t bits;
  std::memcpy(&bits, bytes, sizeof bits);
  if constexpr (std::endian::native == std::endian::big) {
    bits = 0;
    for (size_t i = 0; i < 8; ++i) bits |= uint64_t{bytes[i]} << 8 * i;
  }
  return bits;
}

inline void merge_shifted(Strip& strip, const Strip& loaded, size_t shift) {
  for (size_t w = 0; w < Strip::kWords; ++w) {
    const uint64_t next = w + 1 < Strip::kWords ? loaded.words[w + 1] : 0;
    strip.words[w] |= loaded.words[w] >> shift | next << 1 << (63 - shift);
  }
}

inline void merge_bytes(Strip& strip, const uint8_t* bytes) {
  for (size_t w = 0; w < Strip::kWords; ++w) strip.words[w] |= load_bits(bytes + 8 * w);
}

}  // namespace bouton
