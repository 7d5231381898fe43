#pragma once

#include "simd/instructions.hpp"
#include "tables/blocks/bitmaps.hpp"

namespace bouton {

// Reads that show one symbol to be present, learnt from the scans that were needed without them.
// Many games have a hidden pattern in which all the obvious parts fail for the same totals, so what
// worked for a hard total is worth more than what is frequent.
class Witnesses {
 public:
  size_t size() const { return reads_.size(); }

  // What a block costs for this symbol: the reads, and the scans that they fail to prevent.
  size_t cost() const { return reads_.size() + scan_cost_ / kRecentBlocks; }
  void charge_scan(size_t cost) { scan_cost_ += cost; }

  // Scans dwindle geometrically with more reads, so at the best balance they are the lesser part.
  bool wants_more() const { return 4 * scan_cost_ > kRecentBlocks * reads_.size(); }
  void add(Read read) { reads_.push_back(read); }

  // ORs all the reads into the strip of the block that starts at `first`.
  void mark(Strip& strip, const Bitmaps& bitmaps, size_t first, const Instructions&);

 private:
  static constexpr size_t kRecentBlocks = 4;

  std::vector<Read> reads_;
  ReadList list_;  // the first of them, for rows of `row_bytes_`
  size_t row_bytes_ = 0;
  size_t sorted_ = 0;
  size_t scan_cost_ = 0;  // over about the last kRecentBlocks blocks
};

}  // namespace bouton
