#include "tables/set_engine.hpp"

#include <bit>

#include "tables/estimates.hpp"

namespace bouton {
namespace {

constexpr size_t kWorkPerStep = 1 << 16;

}  // namespace

void SetEngine::advance(Values& values, size_t length, Resources&) {
  for (work_ = 0; work_ < kWorkPerStep && values.size() < length; ++heap_) {
    ValueSet& inherited = inherited_[heap_ % inherited_.size()];
    work_ += 1 + splits_.add_total(values);
    values.visit([&](auto* g) { inherit(g, inherited); });
    if (heap_ == values.size()) {
      values.push(values.visit([&](auto* g) { return least_missing(g, inherited); }));
    }
    values.visit([&](auto* g) { largest_value_ = std::max<size_t>(largest_value_, g[heap_]); });
  }
}

size_t SetEngine::bytes_needed(size_t length) const {
  const size_t limit = projected_value(largest_value_, heap_, length);
  const double inherited = ValueSet::bytes_for(limit - largest_value_);
  return saturated(inherited * rules_.period + splits_.bytes_needed(length, limit));
}

template <class Value, class OnValue, class OnSet>
void SetEngine::for_options(const Moves& moves, const Value* g, OnValue on_value, OnSet on_set) {
  const size_t heap = heap_;
  if (moves.can_empty(heap)) on_value(0);
  for (const uint64_t take : takes_below(moves.shrinking, heap)) on_value(g[heap - take]);
  for (const uint64_t take : takes_below(moves.splitting, heap))
    on_set(splits_.in_two(heap - take));
  for (const uint64_t take : takes_below(moves.trisecting, heap)) {
    on_set(splits_.in_three(heap - take));
  }
  work_ += moves.shrinking.size() + moves.splitting.size() + moves.trisecting.size();
}

template <class Value>
void SetEngine::inherit(const Value* g, ValueSet& inherited) {
  for_options(
      rules_.cycle, g, [&](size_t value) { inherited.insert(value); },
      [&](const SplitSets::Bits& bits) { inherited.insert_all(bits); });
}

template <class Value>
size_t SetEngine::least_missing(const Value* g, ValueSet& inherited) {
  single_values_.resize(largest_value_ / 64 + 1);
  split_values_.clear();
  for_options(
      rules_, g, [&](size_t value) { single_values_[value / 64] |= uint64_t{1} << value % 64; },
      [&](const SplitSets::Bits& bits) { split_values_.push_back(&bits); });

  const auto options_in = [&](size_t w) {
    uint64_t options = inherited.word(w) | (w < single_values_.size() ? single_values_[w] : 0);
    for (const SplitSets::Bits* bits : split_values_) {
      if (options == UINT64_MAX) break;
      if (w < bits->size()) options |= (*bits)[w];
    }
    return options;
  };
  size_t w = inherited.open_word_from(0);
  uint64_t options;
  while ((options = options_in(w)) == UINT64_MAX) w = inherited.open_word_from(w + 1);

  for_options(rules_, g, [&](size_t value) { single_values_[value / 64] = 0; }, [](const auto&) {});
  return 64 * w + std::countr_one(options);
}

}  // namespace bouton
