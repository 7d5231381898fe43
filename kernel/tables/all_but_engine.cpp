#include "tables/all_but_engine.hpp"

namespace bouton {
namespace {

constexpr size_t kOptionsPerStep = 1 << 16;

}  // namespace

void AllButEngine::advance(Values& values, size_t length, Resources&) {
  for (size_t work = 0; work < kOptionsPerStep && values.size() < length; ++work) {
    if (counted_ == values.size()) {
      values.push(values.visit([&](auto* g) { return value_of(counted_, g); }));
      work += excluded_.size();
    }
    count(values.visit([&](auto* g) -> uint32_t { return g[counted_]; }));
  }
}

size_t AllButEngine::bytes_needed(size_t length) const {
  return (length - counted_) * sizeof(uint32_t);
}

void AllButEngine::count(uint32_t value) {
  while (occurrences_.size() <= value) occurrences_.push_back(0);
  ++occurrences_[value];
  ++counted_;
}

template <class Value>
size_t AllButEngine::value_of(size_t heap, const Value* g) {
  const auto excluded = takes_below(excluded_, heap + 1);
  size_t least = occurrences_.size();
  for (const uint64_t take : excluded) {
    const size_t value = g[heap - take];
    if (--occurrences_[value] == 0) least = std::min(least, value);
  }
  for (const uint64_t take : excluded) ++occurrences_[g[heap - take]];
  return least;
}

}  // namespace bouton
