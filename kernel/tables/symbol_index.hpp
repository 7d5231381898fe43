#pragma once

#include <span>
#include <vector>

#include "support/values.hpp"

namespace bouton {

// A heap's value with the heap's own parity as one more bit, the lowest. Both add by XOR, so the
// symbols of two parts give the symbol of their split.
using Symbol = uint32_t;

inline Symbol symbol_of(uint32_t value, size_t heap) { return value << 1 | (heap & 1); }

// How often and where each symbol occurs among the non-empty heaps.
class SymbolIndex {
 public:
  static constexpr size_t kListed = 1 << 15;

  struct Entry {
    size_t count = 0;
    size_t last = 0;
    std::vector<size_t> heaps;  // the first kListed, rising
  };

  // Takes a short step, and says whether all values are counted.
  bool catch_up(Values& values);

  const Entry& operator[](Symbol symbol) const { return entries_[symbol]; }
  uint32_t largest_value() const { return largest_value_; }

  // A power of two above every symbol, and so above the XOR of any two.
  size_t symbol_limit() const { return entries_.size(); }

 private:
  std::vector<Entry> entries_ = std::vector<Entry>(128);
  size_t counted_ = 1;
  uint32_t largest_value_ = 0;
};

}  // namespace bouton
