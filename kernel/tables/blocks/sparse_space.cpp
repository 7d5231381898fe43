#include "tables/blocks/sparse_space.hpp"

#include <algorithm>

namespace bouton {
namespace {

// For each mask, even heaps less odd heaps: the Walsh-Hadamard transform of the counts.
std::vector<std::int64_t> even_surpluses(const SymbolIndex& symbols) {
  std::vector<std::int64_t> sums(symbols.symbol_limit());
  for (Symbol symbol = 0; symbol < sums.size(); ++symbol) {
    sums[symbol] = static_cast<std::int64_t>(symbols[symbol].count);
  }
  for (size_t bit = 1; bit < sums.size(); bit *= 2) {
    for (size_t i = 0; i < sums.size(); i = (i + bit + 1) & ~bit) {
      const std::int64_t without = sums[i], with = sums[i + bit];
      sums[i] = without + with;
      sums[i + bit] = without - with;
    }
  }
  return sums;
}

}  // namespace

SparseSpace::SparseSpace(const SymbolIndex& symbols, std::span<const uint64_t> takes,
                         std::optional<uint64_t> mask)
    : take_parity_(takes.front() & 1) {
  const bool mixed =
      std::any_of(takes.begin(), takes.end(), [&](uint64_t t) { return (t & 1) != take_parity_; });
  if (mask) {
    mask_ = static_cast<Symbol>(*mask % symbols.symbol_limit()) & ~Symbol{mixed};
    return;
  }
  const auto surpluses = even_surpluses(symbols);
  const auto rare_surplus = [&](Symbol m) {
    return m & take_parity_ ? -surpluses[m] : surpluses[m];
  };
  // Bits that no symbol has would make a mask that looks perfect and divides nothing.
  const size_t masks = std::bit_ceil(size_t{symbol_of(symbols.largest_value(), 1)} + 1);
  for (Symbol other = 0; other < masks; other += 1 + mixed) {
    if (rare_surplus(other) < rare_surplus(mask_)) mask_ = other;
  }
}

}  // namespace bouton
