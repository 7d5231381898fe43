// The heuristic half of finding a misère quotient: a guess at a finer monoid.
#pragma once

#include <optional>

#include "misere/monoid.hpp"

namespace bouton {

// A heap that gets a generator t of its own, with t^(index + period) = t^index.
struct FreshHeap {
  uint32_t heap, index, period;
};

// Adds the `fresh` generators, one of which may be for the next heap, marks the losing elements,
// and merges those that no context tells apart. Nothing results if a non-empty position `wrong`
// keeps its outcome, or if the order passes `most_order`.
std::optional<Monoid> finer_monoid(const Monoid& monoid, const std::vector<HeapOptions>& options,
                                   const std::vector<FreshHeap>& fresh, const Heaps& wrong,
                                   size_t most_order, StepMeter& meter);

}  // namespace bouton
