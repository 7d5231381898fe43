#include "tables/split_engine.hpp"

#include "tables/costs.hpp"

namespace bouton {

SplitEngine::SplitEngine(const Rules& rules, const Choices& choices)
    : rules_(rules),
      forced_(choices.method),
      direct_(rules),
      dense_(rules, symbols_, choices.instructions),
      blocks_(rules, symbols_, choices.instructions, choices.mask) {}

void SplitEngine::advance(Values& values, size_t length, Resources& resources) {
  const size_t first = values.size();
  if (values.width() > 2) return direct_.advance(values, length, resources);
  if (first < BlockEngine::kLeastLength) {
    return direct_.advance(values, std::min(length, BlockEngine::kLeastLength), resources);
  }
  if (!symbols_.catch_up(values)) return;
  if (first >= next_choice_) {
    next_choice_ = first + first / 8;
    uses_blocks_ = uses_blocks_ || likely_block_cost(values) < cost_without_blocks(first);
  }
  if (forced_ == Method::kCheapest ? uses_blocks_ : forced_ == Method::kBlocks) {
    blocks_.advance(values, length, resources);
    drop_blocks_if_costly(first, values.size());
  } else if (rules_.shares_splits_below(first + DenseEngine::kBatch)) {
    dense_.advance(values, length, resources);
  } else {
    direct_.advance(values, length, resources);
  }
}

// For each heap, in reads: the enumeration for a typical recent value, as if all symbols in use
// were alike, and as much again for witnesses.
size_t SplitEngine::likely_block_cost(Values& values) const {
  constexpr size_t kSamples = 16;
  const size_t length = values.size();
  size_t in_use = 0, reads[kSamples] = {};
  for (Symbol symbol = 0; symbol < symbols_.symbol_limit(); ++symbol) {
    in_use += 2 * symbols_[symbol].last > length;
  }
  for (size_t heap = length - kSamples; heap < length; ++heap) {
    const uint32_t value = values.visit([&](const auto* g) -> uint32_t { return g[heap]; });
    const Symbol split = symbol_of(value, heap - rules_.splitting.front());
    for (Symbol symbol = 0; symbol < symbols_.symbol_limit(); ++symbol) {
      reads[length - 1 - heap] += std::min(symbols_[symbol].count, symbols_[symbol ^ split].count);
    }
  }
  // The median, since the enumeration for a stray rare value is as long as the table.
  std::nth_element(reads, reads + kSamples / 2, reads + kSamples);
  return reads[kSamples / 2] * in_use / kBlock;
}

size_t SplitEngine::cost_without_blocks(size_t heap) const {
  return rules_.shares_splits_below(heap) ? dense_.cost_per_heap(heap)
                                          : heap / 2 / kSplitsMarkedPerRead;
}

// Blocks may cost more for a while as they gather witnesses. If that lasts, they go unused until
// the table has doubled.
void SplitEngine::drop_blocks_if_costly(size_t first, size_t end) {
  const size_t other_cost = cost_without_blocks(end);
  // Blocks that cost about as much as the dense engine have outgrown the cache.
  excess_ += 2 * blocks_.cost();
  excess_ -= std::min(excess_, other_cost * (end - first));
  if (excess_ < other_cost * (end / 8 + 16 * kBlock)) return;
  uses_blocks_ = false;
  next_choice_ = 2 * end;
  excess_ = 0;
}

size_t SplitEngine::bytes_needed(size_t length) const {
  const size_t listed = std::min(length, symbols_.symbol_limit() * SymbolIndex::kListed);
  const Engine& engine = uses_blocks_ ? static_cast<const Engine&>(blocks_) : dense_;
  // A short table is no sign that a long one will do without blocks.
  return listed * sizeof(size_t) + engine.bytes_needed(std::min<size_t>(length, 1 << 24));
}

}  // namespace bouton
