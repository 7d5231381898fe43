#include "tables/blocks/bitmaps.hpp"

#include <algorithm>
#include <bit>

namespace bouton {

void Bitmaps::catch_up(Values& values, size_t symbol_limit) {
  const size_t known = values.size();
  // A bitmap spans twice the reach, so that it has to move only now and then.
  const size_t affordable = 8 * kMostBytes / symbol_limit / 2;
  const size_t reach = std::min({wanted_reach_, affordable, std::bit_ceil(known + kMargin)});
  if (reach != reach_ || symbol_limit != symbol_limit_ || known > marked_ + reach_) {
    reach_ = reach;
    start_afresh(known, symbol_limit);
  } else if (known > origin_ + 2 * reach_) {
    slide(known);
  }
  set_end(values, known);
}

void Bitmaps::set_end(Values& values, size_t end) {
  values.visit([&](const auto* g) {
    uint8_t* const bytes = bytes_.data();
    const size_t row_bytes = row_bytes_, stop = std::max(marked_, end);
    for (size_t heap = std::min(marked_, end), depth = depth_of(heap); heap < stop;
         ++heap, ++depth) {
      bytes[symbol_of(g[heap], heap) * row_bytes + depth / 16] ^= uint8_t(1 << depth / 2 % 8);
    }
  });
  marked_ = end;
}

// Longer bitmaps take memory, so they must be missed for long and by much.
void Bitmaps::report(size_t cost, size_t miss_cost) {
  constexpr size_t kRecentBlocks = 32;
  cost_ += cost - cost_ / kRecentBlocks;
  miss_cost_ += miss_cost - miss_cost_ / kRecentBlocks;
  if (miss_cost_ > cost_ / 12 && miss_cost_ > 4 * kBlock * kRecentBlocks) {
    wanted_reach_ = 2 * reach_;
    miss_cost_ = 0;
  }
}

void Bitmaps::start_afresh(size_t known, size_t symbol_limit) {
  symbol_limit_ = symbol_limit;
  // An odd number of cache lines spreads the rows over the cache.
  row_bytes_ = (reach_ + kMargin) / 8 | 64;
  origin_ = block_start(known - std::min(known, reach_));
  marked_ = origin_ > kMargin ? origin_ - kMargin : 1;
  if (symbol_limit * row_bytes_ != bytes_.size()) bytes_ = std::vector<uint8_t>();  // free first
  bytes_.assign(symbol_limit * row_bytes_, 0);
}

void Bitmaps::slide(size_t known) {
  const size_t by = std::min((known - reach_ - origin_) / 16, row_bytes_);
  for (uint8_t* row = bytes_.data(); row != bytes_.data() + bytes_.size(); row += row_bytes_) {
    std::fill_n(std::copy(row + by, row + row_bytes_, row), by, uint8_t{0});
  }
  origin_ += 16 * by;
}

}  // namespace bouton
