#pragma once

#include <optional>

#include "tables/blocks/audit.hpp"
#include "tables/blocks/far_splits.hpp"
#include "tables/engine.hpp"

namespace bouton {

// Games that split heaps, a block at a time. FarSplits finds the splits into heaps from before
// the block. What is left for each heap are the near splits, into a small heap and a new one.
//
// While no rare heap turns up, a block is filled as if there were none, and then audited. Only
// the heaps before the audit's first failure are kept.
class BlockEngine : public Engine {
 public:
  // The table must be this long, so that no split has both its parts in one block.
  static constexpr size_t kLeastLength = kBlock + Rules::kLargestSharedTake + 32;

  // The index must be up to date at each step. A forced `mask` is also guessed with, however bad.
  BlockEngine(const Rules& rules, const SymbolIndex& symbols, const Instructions& instructions,
              std::optional<uint64_t> mask);
  void advance(Values& values, size_t length, Resources& resources) override;
  size_t bytes_needed(size_t length) const override;

  size_t cost() const { return cost_; }  // of the last block, in reads

 private:
  void choose_sparse_space(Values& values);
  bool should_guess() const;
  void find_certain_symbols();
  template <size_t Words, class Value>
  uint32_t fill_block(Value* g, size_t& heap, size_t end, const Deadline& deadline);
  template <class Value>
  bool has_unmarked_split(const Value* g, size_t heap, uint32_t value);

  const Rules& rules_;
  const SymbolIndex& symbols_;
  const Instructions& instructions_;
  const std::optional<uint64_t> mask_;
  const std::span<const uint64_t> shared_takes_;
  Bitmaps bitmaps_;
  FarSplits far_;
  Audit audit_;

  SparseSpace space_;
  size_t next_choice_ = 0;      // the length at which to choose the space again
  std::vector<uint8_t> rare_;   // by symbol
  std::vector<NearHeap> near_;  // all rare heaps below kBlock
  size_t no_guess_until_ = 0;

  // The state of the block being filled.
  size_t first_heap_ = 0, first_total_ = 0, last_rare_ = 0;
  bool rare_parts_marked_ = false;  // whether the rows have every near split with a rare part
  std::vector<uint8_t> certain_;    // by symbol of a heap: if the rows lack it, no split gives it
  std::vector<uint64_t> options_;
  size_t cost_ = 0;
};

}  // namespace bouton
