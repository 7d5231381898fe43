// What a misère quotient is made of.
#pragma once

#include <functional>
#include <utility>
#include <vector>

#include "support/values.hpp"

namespace bouton {

using Element = uint16_t;  // 0 is the identity

// The heaps of a position, largest first. Positions are ordered as these lists are.
using Heaps = std::vector<uint32_t>;

// The options of one heap. All their parts are smaller heaps.
struct HeapOptions {
  std::vector<Heaps> listed;
  // Runs of options with two parts: {small + i, large - i} for each i below `count`.
  struct Splits {
    uint32_t small, large, count;
  };
  std::vector<Splits> splits;

  bool empty() const { return listed.empty() && splits.empty(); }

  // Calls `visit` with the product of each option's parts, and returns how many there were.
  template <class Value, class Times, class Visit>
  size_t for_each(const std::vector<Value>& values, Times times, Visit visit) const {
    size_t count = listed.size();
    for (const Heaps& parts : listed) {
      Value product{};
      for (const uint32_t part : parts) product = times(product, values[part]);
      visit(product);
    }
    for (const Splits run : splits) {
      const Value *small = &values[run.small], *large = &values[run.large];
      for (size_t i = 0; i < run.count; ++i) visit(times(small[i], *(large - i)));
      count += run.count;
    }
    return count;
  }
};

// A finite commutative monoid with a losing subset and a value for each heap. Its elements are
// numbered in the order of their least positions.
struct Monoid {
  // The least position of an element is that of `rest`, with `heap` added at its end.
  struct Origin {
    Element rest;
    uint32_t heap;
  };

  std::vector<Element> table = {0};
  std::vector<uint8_t> loses = {false};
  std::vector<Origin> origins = {{0, 0}};
  std::vector<Element> values;

  size_t order() const { return loses.size(); }
  const Element* row(size_t x) const { return table.data() + x * order(); }

  Element value_of(const Heaps& position) const {
    Element product = 0;
    for (const uint32_t heap : position) product = row(product)[values[heap]];
    return product;
  }

  // The first power of x that recurs.
  size_t index_of(Element x) const {
    std::vector<size_t> exponents(order(), SIZE_MAX);
    Element power = 0;
    for (size_t exponent = 0; exponents[power] == SIZE_MAX; power = row(x)[power]) {
      exponents[power] = exponent++;
    }
    return exponents[power];
  }

  Heaps least_position(size_t x) const {
    Heaps heaps;
    for (; x != 0; x = origins[x].rest) heaps.push_back(origins[x].heap);
    return {heaps.rbegin(), heaps.rend()};
  }
};

// Counts steps, and calls `poll` after every so many. That may throw, to stop the work.
class StepMeter {
 public:
  explicit StepMeter(std::function<void()> poll) : poll_(std::move(poll)) {}

  void spend(size_t steps) {
    for (steps_ += steps; steps_ >= kStepsPerPoll; steps_ -= kStepsPerPoll) poll_();
  }

 private:
  static constexpr size_t kStepsPerPoll = 1 << 16;
  std::function<void()> poll_;
  size_t steps_ = 0;
};

}  // namespace bouton
