// The values in a range of heaps, without listing the range.
#pragma once

#include "search/state_memo.hpp"

namespace bouton {

// It takes in heaps in rising order, and keeps each value's last heap in a tree of minima. A value
// occurs from a heap on if its last heap is no lower. So the lower end of the ranges may jump
// about, while the upper end should mostly rise.
class Window {
 public:
  // Returns a heap `end` from low to high, such that the heaps from low to below `end` are known
  // and answered for. The caller looks at the others itself.
  Word cover(Word low, Word high, const StateMemo& memo, Host& host);

  // The least value from `value` up that none of those heaps has.
  size_t next_absent(size_t value) const;

 private:
  static constexpr size_t kFan = 8;
  static constexpr Word kLongest = UINT32_MAX;

  void restart(Word heap);
  void add(size_t value, Host& host);
  void widen(size_t values, Host& host);

  // Level 0 has each value's last heap less origin_, plus 1; or 0 for none.
  std::vector<std::vector<uint32_t>> levels_;
  Word origin_ = 0, low_ = 0;
  // Every heap from start_ to below end_ is taken in, and none above.
  Word start_ = 0, end_ = 0;
  // How far end_ stays behind an upper end that has been seen to fall back.
  Word lag_ = 0;
  // The heaps in the ranges that it could not serve. Enough of them pay for a new start.
  double missed_ = 0;
};

}  // namespace bouton
