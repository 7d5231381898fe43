// Games in which a move takes any positive multiple of one of some vectors. A cell's options are
// then the cells before it on one line for each vector, so a summary of each line replaces them.
//
// Cells are met in a fixed order, in which a cell's neighbour on a line lies a fixed distance back.
// So the lines of a vector share a ring of that many slots: a cell finds its own line in its slot,
// or else, if it is the first of its line, one that has ended.
#pragma once

#include <cstdlib>
#include <memory>
#include <vector>

#include "support/deadline.hpp"
#include "support/values.hpp"

namespace bouton {

using Cell = std::vector<uint64_t>;

// The cells from zeros to `corner`, and those of the vectors that fit in it.
struct LineBox {
  LineBox(const std::vector<Cell>& all_vectors, Cell corner);

  Cell corner;
  std::vector<Cell> vectors;
  uint64_t size = 1;
};

// Words that start as zeros, and take no memory until they are used.
class ZeroedWords {
 public:
  // Allocates at the first call.
  uint64_t* get(double count);

 private:
  struct Free {
    void operator()(uint64_t* words) const { std::free(words); }
  };
  std::unique_ptr<uint64_t, Free> words_;
};

// The Grundy values of a box, with the set of values seen on each line.
class LineValues {
 public:
  explicit LineValues(const LineBox& box);

  double bytes() const { return 8 * slots_ * static_cast<double>(slot_words_); }
  // No cell has more options than this, and so no larger value.
  uint64_t bound() const { return bound_; }
  uint64_t largest() const { return largest_; }
  uint64_t done() const { return done_; }

  // Goes on writing to `values`, which has the last number running fastest.
  void advance(void* values, size_t size, size_t width, const Deadline& deadline);

 private:
  struct Ring {
    Cell vector;
    uint64_t first, length, slot = 0;
  };

  template <class Value>
  void fill(Value* values, const Deadline& deadline);
  void step();

  // These three have the longest side first, which keeps the rings short.
  Cell corner_, strides_, cell_;
  std::vector<Ring> rings_;
  ZeroedWords sets_;
  double slots_ = 0;
  uint64_t size_, slot_words_, bound_ = 0, largest_ = 0, done_ = 0, place_ = 0;
};

// The losing cells of a box, with a bit for each line that says whether it has met one.
// A row of cells along the last side is done at a time, 64 to a word.
class LineLosers {
 public:
  static constexpr uint64_t kLongestRow = 1 << 24;

  LineLosers(const LineBox& box, bool misere);

  double bytes() const;
  uint64_t done() const { return rows_done_ * width_; }
  // The rising places of the losers so far.
  ValueSpan places() const { return places_.span(); }
  bool loses(uint64_t place) const;

  void advance(const Deadline& deadline);

 private:
  struct Ring {
    Cell vector;
    uint64_t first, length;
  };

  uint64_t* slot_of(const Ring& ring, uint64_t* bits) const;
  uint64_t gather_lines(uint64_t* bits);
  void find_losers(uint64_t first, uint64_t* bits);

  Cell corner_, row_;  // without the last side
  std::vector<Ring> rings_;
  std::vector<uint64_t> steps_;  // the vectors that stay within a row
  ZeroedWords bits_;             // the cells of this row that win, and then the rings
  Values places_{8};
  double slots_ = 1;
  uint64_t width_, words_, rows_, rows_done_ = 0;
  bool misere_;
};

}  // namespace bouton
