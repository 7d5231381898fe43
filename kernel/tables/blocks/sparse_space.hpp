#pragma once

#include <bit>
#include <optional>

#include "tables/symbol_index.hpp"

namespace bouton {

// A division of the symbols into common and rare by their parity under a mask. Two common parts
// give an even split, so an odd split needs a rare part; and a heap is common when the splits that
// would give its value are odd. This holds for any mask; a good one leaves few rare heaps.
class SparseSpace {
 public:
  SparseSpace() = default;

  // Uses `mask` if there is one, and otherwise the best. The heap's parity can be part of it only
  // if the splitting `takes` are all even or all odd.
  SparseSpace(const SymbolIndex& symbols, std::span<const uint64_t> takes,
              std::optional<uint64_t> mask);

  bool needs_rare_part(Symbol split) const { return std::popcount(split & mask_) & 1; }
  bool is_rare(Symbol symbol) const { return !needs_rare_part(symbol ^ take_parity_); }

 private:
  Symbol mask_ = 0, take_parity_ = 0;
};

}  // namespace bouton
