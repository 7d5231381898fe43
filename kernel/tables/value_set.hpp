#pragma once

#include <span>
#include <vector>

#include "support/values.hpp"

namespace bouton {

// A set of values, as bits, that only gains members and can skip the words it has filled.
class ValueSet {
 public:
  uint64_t word(size_t index) const { return index < words_.size() ? words_[index] : 0; }

  void insert(size_t value) {
    grow(value / 64 + 1);
    words_[value / 64] |= uint64_t{1} << value % 64;
  }

  void insert_all(std::span<const uint64_t> words) {
    grow(words.size());
    for (size_t w = 0; w < words.size(); ++w) words_[w] |= words[w];
  }

  // The first word from `index` on that lacks a value. One pointer to the mex would not do: a
  // value may stay missing for ever below a run that keeps growing.
  size_t open_word_from(size_t index) {
    size_t open = index;
    while (word(open) == UINT64_MAX) open += 1 + full_after_[open];
    while (index < open) {
      const size_t next = index + 1 + full_after_[index];
      full_after_[index] = static_cast<uint32_t>(open - index - 1);
      index = next;
    }
    return open;
  }

  static size_t bytes_for(size_t values) { return values / 64 * (8 + 4); }

 private:
  void grow(size_t words) {
    if (words <= words_.size()) return;
    words_.resize(words);
    full_after_.resize(words);
  }

  std::vector<uint64_t> words_;
  std::vector<uint32_t> full_after_;  // by full word, how many more are known to follow it
};

}  // namespace bouton
