#include "search/lines.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <functional>
#include <new>
#include <numeric>

namespace bouton {
namespace {

constexpr uint64_t kMostCells = uint64_t{1} << 56;
constexpr uint64_t kAll = ~uint64_t{0};
constexpr uint64_t kWordsBetweenLooks = 1 << 16;
// Sets are scanned in blocks, which compilers vectorize.
constexpr size_t kBlockWords = 8;
// A slice adds so many losers at most, or a row's, so that the caller sees the memory grow.
constexpr size_t kLosersPerSlice = 1 << 15;

// A set of values begins with three words: how many of its words are full, and the range of those
// that are not empty.
enum SetHeader { kFull, kLow, kHigh, kHeaderWords };

// Whether the vector can be taken from the cell, in as many numbers as the cell has.
bool fits(const Cell& vector, const Cell& cell) {
  for (size_t i = 0; i < cell.size(); ++i) {
    if (vector[i] > cell[i]) return false;
  }
  return true;
}

uint64_t place_of(const Cell& cell, const Cell& corner) {
  uint64_t place = 0;
  for (size_t i = 0; i < corner.size(); ++i) place = place * (corner[i] + 1) + cell[i];
  return place;
}

uint64_t most_multiples(const Cell& vector, const Cell& corner) {
  uint64_t most = kAll;
  for (size_t i = 0; i < corner.size(); ++i) {
    if (vector[i]) most = std::min(most, corner[i] / vector[i]);
  }
  return most;
}

void clear_set(uint64_t* set) {
  std::fill(set + kHeaderWords + set[kLow], set + kHeaderWords + set[kHigh], 0);
  set[kFull] = set[kLow] = set[kHigh] = 0;
}

void add_to_set(uint64_t* set, uint64_t value) {
  const uint64_t word = value / 64;
  set[kLow] = set[kHigh] ? std::min(set[kLow], word) : word;
  set[kHigh] = std::max(set[kHigh], word + 1);
  set[kHeaderWords + word] |= uint64_t{1} << value % 64;
  while (set[kHeaderWords + set[kFull]] == kAll) ++set[kFull];
}

// The words before `word` are known to be full.
uint64_t least_in_none(const std::vector<uint64_t*>& sets, uint64_t word) {
  for (;; word += kBlockWords) {
    std::array<uint64_t, kBlockWords> seen{};
    for (const uint64_t* set : sets) {
      for (size_t i = 0; i < kBlockWords; ++i) seen[i] |= set[kHeaderWords + word + i];
    }
    if (std::accumulate(seen.begin(), seen.end(), kAll, std::bit_and()) == kAll) continue;
    size_t i = 0;
    while (seen[i] == kAll) ++i;
    return 64 * (word + i) + static_cast<uint64_t>(std::countr_one(seen[i]));
  }
}

void set_bit(uint64_t* bits, uint64_t bit) { bits[bit / 64] |= uint64_t{1} << bit % 64; }

void shift_up(uint64_t* bits, uint64_t words, uint64_t distance) {
  const uint64_t whole = distance / 64, rest = distance % 64;
  for (uint64_t i = words - 1; i > whole; --i) {
    // In two steps, since a shift by 64 is undefined.
    bits[i] = bits[i - whole] << rest | bits[i - whole - 1] >> 1 >> (63 - rest);
  }
  bits[whole] = bits[0] << rest;
  std::fill_n(bits, whole, 0);
}

}  // namespace

LineBox::LineBox(const std::vector<Cell>& all_vectors, Cell last) : corner(std::move(last)) {
  require(!corner.empty(), "a box has at least one side");
  for (const uint64_t number : corner) {
    require(number < kMostCells / size, "a box has at most 2^56 cells");
    size *= number + 1;
  }
  for (const Cell& vector : all_vectors) {
    require(vector.size() == corner.size(), "a vector has a number for each side");
    require(*std::max_element(vector.begin(), vector.end()) > 0, "a vector must take something");
    if (fits(vector, corner)) vectors.push_back(vector);
  }
}

uint64_t* ZeroedWords::get(double count) {
  if (!words_ && count < 0x1p50) {
    words_.reset(static_cast<uint64_t*>(std::calloc(static_cast<size_t>(count) + 1, 8)));
  }
  if (!words_) throw std::bad_alloc();
  return words_.get();
}

LineValues::LineValues(const LineBox& box) : cell_(box.corner.size()), size_(box.size) {
  std::vector<size_t> order(box.corner.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(),
                   [&](size_t a, size_t b) { return box.corner[a] > box.corner[b]; });
  const auto reordered = [&](const Cell& cell) {
    Cell result;
    for (const size_t side : order) result.push_back(cell[side]);
    return result;
  };
  Cell strides(order.size(), 1);
  for (size_t i = order.size() - 1; i > 0; --i) strides[i - 1] = strides[i] * (box.corner[i] + 1);
  corner_ = reordered(box.corner);
  strides_ = reordered(strides);
  uint64_t first = 0;
  for (const Cell& vector : box.vectors) {
    const uint64_t length = place_of(reordered(vector), corner_);
    rings_.push_back({reordered(vector), first, length});
    first += length;
    slots_ += static_cast<double>(length);
    bound_ = std::min(bound_ + most_multiples(vector, box.corner), size_);
  }
  // The last block stays empty, and ends every scan.
  slot_words_ = kHeaderWords + bound_ / 64 + 1 + kBlockWords;
}

void LineValues::advance(void* values, size_t size, size_t width, const Deadline& deadline) {
  require(size == size_, "the buffer must have an item for each cell");
  require(width <= 4 && bound_ >> 8 * width == 0, "the items must hold the bound, in 32 bits");
  if (width == 1) return fill(static_cast<uint8_t*>(values), deadline);
  if (width == 2) return fill(static_cast<uint16_t*>(values), deadline);
  fill(static_cast<uint32_t*>(values), deadline);
}

template <class Value>
void LineValues::fill(Value* values, const Deadline& deadline) {
  uint64_t* const all_sets = sets_.get(bytes() / 8);
  std::vector<uint64_t*> sets(rings_.size());
  for (uint64_t work = 0; done_ < size_; step()) {
    if (work > kWordsBetweenLooks) {
      if (deadline.passed()) return;
      work = 0;
    }
    uint64_t word = 0;
    for (size_t i = 0; i < rings_.size(); ++i) {
      Ring& ring = rings_[i];
      sets[i] = all_sets + (ring.first + ring.slot) * slot_words_;
      if (++ring.slot == ring.length) ring.slot = 0;
      if (!fits(ring.vector, cell_)) clear_set(sets[i]);
      word = std::max(word, sets[i][kFull]);
    }
    const uint64_t value = least_in_none(sets, word);
    work += (sets.size() + 1) * (value / 64 - word + 1);
    for (uint64_t* set : sets) add_to_set(set, value);
    values[place_] = static_cast<Value>(value);
    largest_ = std::max(largest_, value);
  }
  sets_ = {};
}

void LineValues::step() {
  ++done_;
  for (size_t i = cell_.size(); i-- > 0;) {
    if (cell_[i] < corner_[i]) {
      ++cell_[i];
      place_ += strides_[i];
      return;
    }
    place_ -= cell_[i] * strides_[i];
    cell_[i] = 0;
  }
}

LineLosers::LineLosers(const LineBox& box, bool misere)
    : corner_(box.corner.begin(), box.corner.end() - 1),
      row_(corner_.size()),
      width_(box.corner.back() + 1),
      words_((width_ + 63) / 64),
      rows_(box.size / width_),
      misere_(misere) {
  require(width_ <= kLongestRow, "the last side has at most 2^24 cells");
  uint64_t first = 1;
  for (const Cell& vector : box.vectors) {
    const uint64_t length = place_of(vector, corner_);
    if (length) {
      rings_.push_back({vector, first, length});
    } else {
      steps_.push_back(vector.back());
    }
    first += length;
    slots_ += static_cast<double>(length);
  }
  std::sort(steps_.begin(), steps_.end());
}

double LineLosers::bytes() const {
  return 8 * (slots_ * static_cast<double>(words_) + static_cast<double>(width_));
}

bool LineLosers::loses(uint64_t place) const {
  const auto* first = static_cast<const uint64_t*>(places().data);
  return std::binary_search(first, first + places_.size(), place);
}

void LineLosers::advance(const Deadline& deadline) {
  uint64_t* const bits = bits_.get(slots_ * static_cast<double>(words_));
  const size_t most_losers = places_.size() + kLosersPerSlice;
  for (uint64_t work = 0; rows_done_ < rows_ && places_.size() < most_losers;) {
    if (work > kWordsBetweenLooks) {
      if (deadline.passed()) return;
      work = 0;
    }
    // Before the row is touched, so that a failed allocation spoils nothing.
    places_.make_room(width_);
    const uint64_t first_with_move = gather_lines(bits);
    // In misère play a cell with no move wins.
    find_losers(misere_ ? first_with_move : 0, bits);
    work += words_ * (1 + rings_.size() + 64 * steps_.size());
    ++rows_done_;
    for (size_t i = row_.size(); i-- > 0 && ++row_[i] > corner_[i];) row_[i] = 0;
  }
}

uint64_t* LineLosers::slot_of(const Ring& ring, uint64_t* bits) const {
  return bits + (ring.first + rows_done_ % ring.length) * words_;
}

// Marks the cells that can move to a loser in an earlier row. Returns the first that has a move.
uint64_t LineLosers::gather_lines(uint64_t* bits) {
  const uint64_t words = words_;
  uint64_t first_with_move = steps_.empty() ? width_ : steps_.front();
  std::fill_n(bits, words, 0);
  for (const Ring& ring : rings_) {
    uint64_t* const lines = slot_of(ring, bits);
    if (!fits(ring.vector, row_)) {
      std::fill_n(lines, words, 0);
      continue;
    }
    first_with_move = std::min(first_with_move, ring.vector.back());
    if (ring.vector.back()) shift_up(lines, words, ring.vector.back());
    std::transform(bits, bits + words, lines, bits, std::bit_or());
  }
  return first_with_move;
}

void LineLosers::find_losers(uint64_t first, uint64_t* bits) {
  for (uint64_t cell = first; cell < width_;) {
    const uint64_t open = ~bits[cell / 64] >> cell % 64;
    if (!(open & 1)) {
      cell += open ? static_cast<uint64_t>(std::countr_zero(open)) : 64 - cell % 64;
      continue;
    }
    places_.data<uint64_t>()[places_.size()] = done() + cell;
    places_.commit(places_.size() + 1);
    for (const Ring& ring : rings_) set_bit(slot_of(ring, bits), cell);
    for (const uint64_t step : steps_) {
      if (step == 1) return;
      for (uint64_t later = cell + step; later < width_; later += step) set_bit(bits, later);
    }
    ++cell;
  }
}

}  // namespace bouton
