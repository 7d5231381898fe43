// Valuing heaps from 0 up, which spares a long way down and its stack.
#pragma once

#include <numeric>

#include "search/host.hpp"

namespace bouton {

// It watches one search go down. After a long descent in small steps, which looks set to visit
// every heap below, it hands those heaps out in rising order.
class Climb {
 public:
  // A heap waits for this option.
  void note_move(Word heap, Word option) {
    if (depth_ >= kDeep) return;
    if (std::min(heap, option) < 0 || std::max(heap, option) > kHighest) {
      depth_ = kDeep;
      return;
    }
    highest_ = std::max(highest_, heap);
    lowest_ = std::min({lowest_, heap, option});
    stride_ = std::gcd(stride_, heap - option);
  }

  // The path has grown to `depth`, with `heap` at its end.
  void note_path(Word heap, Word depth) {
    if (depth_ >= kDeep || (depth_ = depth) < kDeep) return;
    if (stride_ == 1 && heap < highest_ && highest_ - heap <= kLongestStep * depth) stop_ = lowest_;
  }

  bool goes_on() const { return next_ < stop_; }
  Word take() { return next_++; }
  void give_up() { stop_ = 0; }

  // A long stretch without moves shows that play ends above it.
  void note_heap(bool has_moves) {
    ends_ = has_moves ? 0 : ends_ + 1;
    if (ends_ > kDeep) give_up();
  }

 private:
  static constexpr Word kDeep = 1000, kLongestStep = 64, kHighest = 50'000'000;

  Word depth_ = 0, highest_ = 0, lowest_ = kHighest, stride_ = 0;
  Word next_ = 0, stop_ = 0, ends_ = 0;
};

}  // namespace bouton
