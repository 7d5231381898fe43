// A mark for each state: in an array where the states fill a box, and otherwise in a hash table.
#pragma once

#include <cstdlib>
#include <memory>

#include "search/host.hpp"
#include "support/values.hpp"

namespace bouton {

// kUnknown, kOnPath, or kKnown plus the state's value.
using Mark = uint32_t;
inline constexpr Mark kUnknown = 0, kOnPath = 1, kKnown = 2;

class StateMemo {
 public:
  static constexpr size_t kOutside = SIZE_MAX;

  explicit StateMemo(size_t width);

  // A kWidth other than 0 is the width, for which the compiler then unrolls the loops.
  template <size_t kWidth = 0>
  Mark get(const Word* state) const {
    const size_t place = box_.place<kWidth>(state);
    if (place != kOutside) return box_.cells[place];
    const Word stored = table_.find<kWidth>(state, width_)[0];
    return stored ? static_cast<Mark>(stored - 1) : kUnknown;
  }

  // Changing the mark of a state that has been put before never allocates.
  void put(const Word* state, Mark mark, Host& host) {
    const size_t place = box_.place(state);
    if (place == kOutside) return put_outside(state, mark, host);
    states_ += size_t{mark != kUnknown} - size_t{box_.cells[place] != kUnknown};
    box_.cells[place] = mark;
  }

  // Where the state is among cells(), or kOutside. Places are linear in the state's numbers.
  template <size_t kWidth = 0>
  size_t place(const Word* state) const {
    return box_.place<kWidth>(state);
  }
  const Mark* cells() const { return box_.cells.get(); }

 private:
  struct Free {
    void operator()(void* memory) const { std::free(memory); }
  };
  template <class Item>
  using Zeroed = std::unique_ptr<Item[], Free>;

  // The states whose numbers are each from 0 to below their extent, row by row.
  struct Box {
    std::vector<uint64_t> extents;
    Zeroed<Mark> cells;
    size_t volume = 0;

    template <size_t kWidth = 0>
    size_t place(const Word* state) const {
      size_t place = 0;
      for (size_t i = 0; i < (kWidth ? kWidth : extents.size()); ++i) {
        if (static_cast<uint64_t>(state[i]) >= extents[i]) return kOutside;
        place = place * extents[i] + static_cast<size_t>(state[i]);
      }
      return place;
    }
  };

  // Linear probing. A slot is the mark plus 1, or 0 while it is free, and then the state.
  struct HashTable {
    Zeroed<Word> words;
    size_t slots = 0, taken = 0;

    // The state's slot, or the free one that it would take.
    template <size_t kWidth = 0>
    Word* find(const Word* state, size_t any_width) const {
      const size_t width = kWidth ? kWidth : any_width;
      uint64_t hash = 0;
      for (size_t i = 0; i < width; ++i) {
        hash = (hash ^ static_cast<uint64_t>(state[i])) * 0x9e3779b97f4a7c15;
        hash ^= hash >> 32;
      }
      hash *= 0xd6e8feb86659fd93;
      for (hash ^= hash >> 32;; ++hash) {
        Word* slot = &words[(hash & (slots - 1)) * (width + 1)];
        bool same = true;
        for (size_t i = 0; i < width; ++i) same &= slot[i + 1] == state[i];
        if (same || !slot[0]) return slot;
      }
    }
  };

  template <class Item>
  static Zeroed<Item> zeroed(size_t count);

  void put_outside(const Word* state, Mark mark, Host& host);
  void grow(Host& host);
  Box larger_box(Host& host) const;
  void copy_box(Box& larger, Host& host) const;

  size_t width_;
  Box box_;
  HashTable table_;
  size_t states_ = 0;
  // The extents that would hold every state without a negative number, and how many of those
  // states are in the table.
  std::vector<uint64_t> reach_;
  size_t boxable_ = 0;
};

}  // namespace bouton
