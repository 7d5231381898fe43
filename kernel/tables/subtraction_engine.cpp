#include "tables/subtraction_engine.hpp"

#include <array>
#include <bit>

namespace bouton {
namespace {

constexpr size_t kOptionsPerStep = 1 << 18;
constexpr size_t kWordBits = 64;

// Fills g from `heap` up to `end`, or through the first value of 64, and says where it stopped.
template <class Takes>
size_t fill(uint8_t* g, size_t heap, size_t end, const Takes takes) {
  while (heap < end) {
    uint64_t seen = 0;
    for (const uint64_t take : takes) seen |= uint64_t{1} << g[heap - take];
    g[heap++] = static_cast<uint8_t>(std::countr_one(seen));
    if (seen == UINT64_MAX) break;
  }
  return heap;
}

// With its count known to the compiler, a short list of takes stays in registers.
template <size_t Count = 8>
size_t fill_unrolled(uint8_t* g, size_t heap, size_t end, std::span<const uint64_t> takes) {
  if constexpr (Count == 0) {
    return fill(g, heap, end, takes);
  } else {
    if (takes.size() != Count) return fill_unrolled<Count - 1>(g, heap, end, takes);
    std::array<uint64_t, Count> fixed;
    std::copy_n(takes.begin(), Count, fixed.begin());
    return fill(g, heap, end, fixed);
  }
}

}  // namespace

void SubtractionEngine::advance(Values& values, size_t length, Resources& resources) {
  if (dense_.suits(values)) return dense_.advance(values, length);
  const size_t heap = values.size();
  if (values.width() == 1) {
    const uint8_t* g = values.data<uint8_t>();
    while (small_values_ < heap && g[small_values_] < kWordBits) ++small_values_;
  }
  if (small_values_ < heap) return direct_.advance(values, length, resources);
  if (rules_.can_empty(heap)) return direct_.advance(values, heap + 1, resources);

  const auto takes = takes_below(rules_.shrinking, heap);
  const size_t step = 1 + kOptionsPerStep / (1 + takes.size());
  const size_t end = std::min({length, heap + step, end_of_same_moves(heap)});
  values.make_room(end - heap);
  values.commit(fill_unrolled(values.data<uint8_t>(), heap, end, takes));
  small_values_ = values.size() - 1;
}

// The first heap above `heap` that has a move of a kind that `heap` lacks.
size_t SubtractionEngine::end_of_same_moves(size_t heap) const {
  uint64_t end = SIZE_MAX;
  const auto emptying = std::upper_bound(rules_.emptying.begin(), rules_.emptying.end(), heap);
  if (emptying != rules_.emptying.end()) end = std::min(end, *emptying);
  const auto shrinking = std::lower_bound(rules_.shrinking.begin(), rules_.shrinking.end(), heap);
  if (shrinking != rules_.shrinking.end() && *shrinking < end) end = *shrinking + 1;
  return static_cast<size_t>(end);
}

}  // namespace bouton
