#pragma once

#include <atomic>
#include <optional>

#include "support/thread_pool.hpp"
#include "tables/blocks/sparse_space.hpp"
#include "tables/blocks/witnesses.hpp"
#include "tables/rules.hpp"

namespace bouton {

// The proof of a block that was filled as if no heap were rare: each rare value below a heap's
// value must be one of its options. With the block in the bitmaps, a witness serves all its heaps.
class Audit {
 public:
  Audit(const Rules& rules, const Bitmaps& bitmaps, const Instructions& instructions)
      : rules_(rules), bitmaps_(bitmaps), instructions_(instructions) {}

  // Reads the witnesses that lie before the block of `first`. They need nothing of it, so `fill`
  // runs beside them.
  void prepare(size_t first, const std::function<void()>& fill, ThreadPool& pool);

  // The first heap from `first` to `end` that lacks such an option, or else `end`. The heaps lie
  // in one block, and are the last in the bitmaps.
  size_t first_failure(Values& values, size_t first, size_t end, const SparseSpace& space,
                       ThreadPool& pool);

  // Of the block, in reads: in all, and for heaps beyond the reach of the bitmaps.
  size_t cost() const { return cost_; }
  size_t miss_cost() const { return miss_cost_; }

 private:
  struct SymbolState {
    Strip settled;     // the heaps that have this option or do not need it
    Strip by_distant;  // those that have it by a distant witness
    Witnesses close, distant;
    size_t cost = 0, miss_cost = 0;
  };

  // A move that takes `take` and leaves `small`, which may be 0, beside the rest.
  struct Option {
    size_t take, small;
  };

  void find_needs(Symbol needed);
  template <class Value>
  void settle(const Value* g, Symbol symbol);
  template <class Value>
  std::optional<Option> find_option(const Value* g, size_t heap, Value value, size_t& cost) const;

  const Rules& rules_;
  const Bitmaps& bitmaps_;
  const Instructions& instructions_;
  std::vector<SymbolState> states_;  // by symbol
  size_t start_ = 0;
  std::atomic<size_t> failure_ = 0;
  size_t cost_ = 0, miss_cost_ = 0;
};

}  // namespace bouton
