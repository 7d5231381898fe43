#include "tables/blocks/witnesses.hpp"

#include <algorithm>

namespace bouton {

void Witnesses::mark(Strip& strip, const Bitmaps& bitmaps, size_t first,
                     const Instructions& instructions) {
  scan_cost_ -= (scan_cost_ + kRecentBlocks - 1) / kRecentBlocks;
  if (row_bytes_ != bitmaps.row_bytes() || reads_.size() > sorted_ + sorted_ / 2 + 64) {
    // In order of address, which the cache likes, and without repeats.
    std::erase_if(reads_, [&](Read read) { return read.back > bitmaps.reach() / 2; });
    std::sort(reads_.begin(), reads_.end());
    reads_.erase(std::unique(reads_.begin(), reads_.end()), reads_.end());
    sorted_ = reads_.size();
    row_bytes_ = bitmaps.row_bytes();
    list_.clear();
  }
  while (list_.size() < reads_.size()) list_.add(reads_[list_.size()], row_bytes_);
  if (list_.size() > 0) instructions.merge(strip, bitmaps.cursor(first), list_);
}

}  // namespace bouton
