#pragma once

#include <array>

#include "tables/rules.hpp"

namespace bouton {

// Subtraction sets with many takes and few values. A value is an option if the bitmap of the heaps
// that have it meets the reversed bitmap of the takes. Even and odd are kept apart, because many
// sets, and many of their values, favour one parity.
class DenseTakes {
 public:
  explicit DenseTakes(const Rules& rules) : rules_(rules) {}

  // Whether bitmaps promise to cost less than a visit to each option of the next heap.
  bool suits(const Values& values) const;

  // Appends at least one value, and none from `length` on.
  void advance(Values& values, size_t length);

  size_t bytes_needed(size_t length) const;

 private:
  using Bitmap = std::vector<uint8_t>;

  struct TakesOfParity {
    std::vector<uint64_t> list;
    std::array<Bitmap, 8> reversed;  // one for each shift, so that whole bytes line up
  };

  void open_window(size_t heap);
  void mark(size_t heap, uint8_t value);
  bool is_option(const uint8_t* g, size_t heap, size_t value, size_t parity);

  const Rules& rules_;
  size_t origin_ = 0, end_ = 0;  // the window of heaps; the origin is even
  size_t marked_ = 0;
  size_t largest_take_ = 0;  // of those that matter in the window
  std::array<TakesOfParity, 2> takes_;
  std::vector<Bitmap> heaps_;  // by twice the value plus the parity; empty if there are none

  size_t cost_ = 0;    // of this step, in options visited
  size_t excess_ = 0;  // how much more than visiting the options the bitmaps have lately cost
  size_t unused_until_ = 0;
};

}  // namespace bouton
