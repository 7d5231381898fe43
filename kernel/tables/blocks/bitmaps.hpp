#pragma once

#include <vector>

#include "simd/reads.hpp"
#include "tables/symbol_index.hpp"

namespace bouton {

// Splits are found for this many heaps at once: a strip for the even and a strip for the odd.
constexpr size_t kBlock = 2 * Strip::kBits;

// A block starts at a whole byte of the bitmaps.
inline size_t block_start(size_t heap) { return heap / 16 * 16; }

// The read that marks `marked` for each heap or total that lies `distance` above a `partner`.
inline Read read_for(Symbol marked, Symbol partner, size_t distance) {
  return {partner, static_cast<uint32_t>((distance + 1 - (marked & 1)) / 2)};
}

// For each symbol, which of the recent heaps have it. A symbol fixes the heap's parity, so
// neighbouring bits are two heaps apart. Heaps that are not yet known, or below 1, have no symbol.
class Bitmaps {
 public:
  static constexpr size_t kMostBytes = size_t{1} << 28;

  // Marks all of `values`, and makes room for a block more.
  void catch_up(Values& values, size_t symbol_limit);

  // Marks or unmarks heaps, so that just those below `end` are marked.
  void set_end(Values& values, size_t end);

  // Tells what a block cost, and how much of that a longer reach would have saved.
  void report(size_t cost, size_t miss_cost);

  size_t bytes() const { return bytes_.size(); }
  size_t row_bytes() const { return row_bytes_; }

  // The bitmaps hold at least this many heaps below a block, or else all of them.
  size_t reach() const { return reach_; }

  // The place in the first row of `heap`, which starts a block.
  const uint8_t* cursor(size_t heap) const { return bytes_.data() + depth_of(heap) / 16; }

 private:
  static constexpr size_t kMargin = 2048;  // room for strips that overhang either end

  size_t depth_of(size_t heap) const { return heap + kMargin - origin_; }
  void start_afresh(size_t known, size_t symbol_limit);
  void slide(size_t known);

  std::vector<uint8_t> bytes_;
  size_t symbol_limit_ = 0, row_bytes_ = 0;
  size_t reach_ = 0, wanted_reach_ = 1 << 16;
  size_t origin_ = 0;                // the bitmaps begin kMargin below this heap
  size_t marked_ = 0;                // and are up to date below this one
  size_t cost_ = 0, miss_cost_ = 0;  // lately
};

}  // namespace bouton
