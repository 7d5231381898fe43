#pragma once

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include "support/values.hpp"

namespace bouton {

// The takes that leave something of `heap`.
inline std::span<const uint64_t> takes_below(const std::vector<uint64_t>& takes, size_t heap) {
  return {takes.begin(), std::lower_bound(takes.begin(), takes.end(), heap)};
}

// Finitely many digits of a code, as rising lists of the stones that a move may take.
struct Moves {
  std::vector<uint64_t> emptying;    // leaving no heap
  std::vector<uint64_t> shrinking;   // leaving one heap
  std::vector<uint64_t> splitting;   // leaving two heaps
  std::vector<uint64_t> trisecting;  // leaving three heaps

  void add(uint64_t take, uint64_t digit);

  bool can_empty(size_t heap) const {
    return std::binary_search(emptying.begin(), emptying.end(), heap);
  }
};

// A take-and-break code. Its own moves are those before the digits begin to repeat.
struct Rules : Moves {
  using Takes = std::vector<std::pair<uint64_t, uint64_t>>;

  bool unequal;  // whether the two heaps of a split must differ in size

  // An infinite code also has the moves of `cycle`, with any multiple of `period` more stones.
  Moves cycle;
  size_t period = 0;

  // An all-but game has only this list, of the takes that are no move.
  bool all_but = false;
  std::vector<uint64_t> excluded;

  Rules(const Takes& takes, bool unequal, std::vector<uint64_t> repeat);

  // Splitting takes up to this share the splits of a total. Larger ones are handled heap by heap.
  static constexpr uint64_t kLargestSharedTake = 256;
  std::span<const uint64_t> shared_takes() const {
    return takes_below(splitting, kLargestSharedTake + 1);
  }
  bool shares_splits_below(size_t heap) const {
    return takes_below(splitting, heap).size() <= shared_takes().size();
  }

  // The splits of `stones` are those whose smaller part is from 1 to this.
  size_t split_count(size_t stones) const {
    return unequal && stones > 0 ? (stones - 1) / 2 : stones / 2;
  }

 private:
  void spell_out(const Takes& takes, const std::vector<uint64_t>& repeat);
};

}  // namespace bouton
