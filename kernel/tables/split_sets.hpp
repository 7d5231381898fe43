#pragma once

#include "tables/rules.hpp"

namespace bouton {

// For one total after another, the values of its splits into two heaps and into three, as bits.
class SplitSets {
 public:
  using Bits = std::vector<uint64_t>;

  explicit SplitSets(const Rules& rules);

  // Adds the next total, which is at most values.size(), and returns the work that took.
  size_t add_total(Values& values);

  // These are kept for as long as some take can leave `total` of a heap that is still to come.
  const Bits& in_two(size_t total) const { return twos_[total % twos_kept_]; }
  const Bits& in_three(size_t total) const { return threes_[total % threes_kept_]; }

  // The further bytes for `totals` totals, if the values stay below `value_limit`.
  double bytes_needed(size_t totals, size_t value_limit) const;

 private:
  template <class Value>
  Bits split_in_two(size_t total, const Value* g);
  template <class Value>
  Bits split_in_three(size_t total, const Value* g);

  const bool finite_;
  const size_t threes_kept_, twos_kept_;
  size_t totals_ = 0;
  size_t words_ = 1;  // a power of two, so that the sets are closed under XOR
  std::vector<Bits> twos_, threes_;
  std::vector<uint8_t> seen_;
  Bits by_low_bits_;
};

}  // namespace bouton
