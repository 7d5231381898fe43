// What a search over compiled rules needs from its caller.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace bouton {

using Word = std::int64_t;

// Either call may throw, which ends the search but keeps what it has found.
class Host {
 public:
  virtual ~Host() = default;

  // Comes before each large allocation, and with 0 during long work that cannot be resumed.
  virtual void reserve(std::size_t bytes) = 0;

  // The records of a state for which the compiled rules have no answer; false if none can be had.
  virtual bool options(std::span<const Word> state, std::vector<Word>& records) = 0;

  template <class Item>
  void make_room(std::vector<Item>& items, std::size_t size) {
    if (size <= items.capacity()) return;
    size = std::max(size, items.capacity() + items.capacity() / 2);
    if (size * sizeof(Item) >= kLarge) reserve(size * sizeof(Item));
    items.reserve(size);
  }

  static constexpr std::size_t kLarge = 1 << 16;
};

// first + times × step. The result fits, though the product alone may not.
inline Word stepped(Word first, Word step, Word times) {
  using Unsigned = std::uint64_t;
  return static_cast<Word>(Unsigned(first) + Unsigned(step) * Unsigned(times));
}

}  // namespace bouton
