#pragma once

#include <vector>

#include "support/thread_pool.hpp"
#include "tables/blocks/bitmaps.hpp"
#include "tables/blocks/sparse_space.hpp"
#include "tables/blocks/witnesses.hpp"

namespace bouton {

// For a whole block of totals at once, the values of their splits into two known heaps.
//
// A split with symbol s has parts with symbols a and a ^ s. One heap with the symbol a and one
// strip from the bitmap of a ^ s mark s for the whole block. Where s must often be proved absent,
// all heaps of the scarcer symbol in each pair are read: that is the *enumeration* of s. Elsewhere
// a few witnesses mark most totals.
class FarSplits {
 public:
  FarSplits(const SymbolIndex& symbols, const Bitmaps& bitmaps, const Instructions& instructions,
            std::span<const uint64_t> takes, bool unequal);

  // Covers the block of totals from `first`, which is within a block of the table's end. With
  // `guess`, each symbol that needs no rare part is marked everywhere, rightly or not.
  void compute(Values& values, size_t first, const SparseSpace* guess, ThreadPool& pool);

  // A row of bits for each total, one bit for each value. The caller may add to them.
  uint64_t* rows() { return rows_.data(); }
  size_t row_words() const { return symbols_.symbol_limit() / 128; }

  // Whether a clear bit proves that there is no such split.
  bool is_complete(Symbol split) const { return plans_[split].complete; }

  // A scan had to go as far as `heap`, whose symbol is `own`, for a split that the rows lacked.
  void offer_witness(Symbol split, Symbol own, size_t heap, size_t width);

  // Of the block, in reads: in all, and for heaps beyond the reach of the bitmaps.
  size_t cost() const { return cost_; }
  size_t miss_cost() const { return miss_cost_; }
  size_t bytes() const {
    return cost_ * sizeof(std::int32_t) + 2 * rows_.size() * sizeof(uint64_t);
  }

 private:
  // In a sparse space most of an enumeration is over symbols that have died out, and never changes.
  struct Enumeration {
    size_t rebuilds = 0, updates = 0;
    ReadList reads;
    std::vector<uint16_t> listed;  // by partner, how many heaps of its pair have a read
    std::vector<Symbol> open;      // the partners whose pair has other heaps, or may get some
  };

  struct Plan {
    Enumeration enumeration;
    Witnesses witnesses;
    size_t too_few_reads = 0;  // the largest allowance that an enumeration has run out of
    size_t cost = 0, miss_cost = 0;
    bool complete = false;
  };

  void rank_symbols();
  bool mark(Symbol split, Values& values);
  void update(Enumeration& enumeration, Symbol split) const;
  std::span<const size_t> beyond_reach(Symbol own, Symbol partner) const;
  bool enumerate(Symbol split, size_t allowance, Values& values);
  void match_in_table(Symbol split, Symbol partner, size_t heap, Values& values);
  void transpose_into_rows();
  Strip& strip(Symbol split) { return strips_[(split & 1) * (strips_.size() / 2) + split / 2]; }

  const SymbolIndex& symbols_;
  const Bitmaps& bitmaps_;
  const Instructions& instructions_;
  const bool unequal_;
  size_t takes_by_parity_[2] = {};
  std::vector<Plan> plans_;

  // Each enumeration catches up with these counts. A rebuild drops its useless reads; an update
  // adds to them, when the set of partners or any other symbol's heaps change.
  size_t rebuilds_ = 0, next_rebuild_ = 0, rebuilt_row_bytes_ = 0;
  size_t updates_ = 0, other_heaps_ = 0;
  std::vector<Symbol> partners_;  // the symbols that a larger part can have, most frequent first
  std::vector<uint32_t> rank_;    // each symbol's place among them, or else a large number

  // The state of the block.
  size_t first_ = 0;
  std::vector<Strip> strips_;
  std::vector<uint64_t> rows_;
  size_t cost_ = 0, miss_cost_ = 0;
};

}  // namespace bouton
