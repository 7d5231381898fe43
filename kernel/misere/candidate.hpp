#pragma once

#include <memory>

#include "misere/finer_monoid.hpp"

namespace bouton {

// A monoid that claims to decide misère play, and the two checks that prove it.
//
// P-check: no move leads from a claimed loss to a claimed loss.
// N-check: each claimed win that has a move has one to a claimed loss. Call an element z *open*
// for a position X if z·X is claimed to win, but no move within X leads to a claimed loss. Then
// X + Y fails just when each one's value is open for the other. So of all positions with one value,
// only the least for which z is open need be tried beside the positions of value z. That makes the
// check a search over pairs of elements.
class Candidate {
 public:
  Candidate() : Candidate({}, std::make_shared<std::vector<HeapOptions>>()) {}

  const Monoid& monoid() const { return monoid_; }

  // For a proved candidate: gives the next heap a value with which it stays proved, if one exists.
  bool add_heap(HeapOptions options, StepMeter& meter);

  // The candidate that `finer_monoid` guesses. The next heap is the one add_heap last refused.
  std::optional<Candidate> regrown(const std::vector<FreshHeap>& fresh, const Heaps& wrong,
                                   size_t most_order, StepMeter& meter) const;

  // The least position that the candidate gets wrong. If there is none, it is proved.
  std::optional<Heaps> least_failure(StepMeter& meter);

 private:
  using Bits = std::vector<uint64_t>;

  // A heap for which something is open that is for no lesser position of its value.
  struct Active {
    uint32_t heap;
    Element value;
    Bits open;
    // The z with z·value = w are factors[i], for i from starts[w] up to starts[w + 1].
    std::vector<uint32_t> starts;
    std::vector<Element> factors;
  };

  Candidate(Monoid monoid, std::shared_ptr<std::vector<HeapOptions>> options);
  Bits winning_contexts(uint32_t heap, StepMeter& meter) const;
  std::optional<size_t> p_check(size_t value, const Bits& winning) const;
  Bits open_for(size_t value, const Bits& winning) const;
  bool is_covered(size_t value, const Bits& winning) const;
  std::optional<Heaps> n_check(uint32_t heap, Element value, Bits open, StepMeter& meter);

  Monoid monoid_;
  std::shared_ptr<std::vector<HeapOptions>> options_;
  size_t words_;
  Bits losing_beside_;  // a row for each x: the z for which x·z loses
  Bits tried_;          // a row for each x: what is open for some position checked so far
  std::vector<Active> active_;
  bool proved_ = false;
};

}  // namespace bouton
