#include "tables/direct_engine.hpp"

namespace bouton {
namespace {

constexpr size_t kOptionsPerStep = 1 << 16;

}  // namespace

DirectEngine::DirectEngine(const Rules& rules) : rules_(rules) {
  if (rules.splitting.empty()) return;
  const uint64_t spread = rules.splitting.back() - rules.splitting.front();
  recent_splits_.resize(static_cast<size_t>(1 + std::min(spread, Rules::kLargestSharedTake)));
}

void DirectEngine::advance(Values& values, size_t length, Resources&) {
  work_ = 0;
  do {
    values.push(values.visit([&](auto* g) { return value_of(values.size(), g); }));
  } while (values.size() < length && work_ < kOptionsPerStep);
}

template <class Value>
uint32_t DirectEngine::value_of(size_t heap, const Value* g) {
  for (; noted_ < heap; ++noted_) {
    while (g[noted_] >= options_.size()) options_.resize(2 * options_.size());
  }
  std::fill(options_.begin(), options_.end(), uint8_t{0});
  uint8_t* const options = options_.data();

  options[0] = rules_.can_empty(heap);
  const auto shrinking = takes_below(rules_.shrinking, heap);
  for (const uint64_t take : shrinking) options[g[heap - take]] = 1;
  work_ += 1 + shrinking.size();
  for (const uint64_t take : takes_below(rules_.splitting, heap)) {
    const std::span<const uint8_t> splits = split_values(heap - take, g);
    for (size_t value = 0; value < splits.size(); ++value) options[value] |= splits[value];
  }
  return static_cast<uint32_t>(std::find(options_.begin(), options_.end(), 0) - options_.begin());
}

template <class Value>
const DirectEngine::Flags& DirectEngine::split_values(size_t total, const Value* g) {
  Splits& splits = recent_splits_[total % recent_splits_.size()];
  if (splits.total != total) {
    splits.total = total;
    splits.values.assign(options_.size(), 0);
    mark_splits(g + 1, g + total, rules_.split_count(total), splits.values.data());
    work_ += rules_.split_count(total);
  }
  return splits.values;
}

}  // namespace bouton
