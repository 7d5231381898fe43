#include "tables/dense_takes.hpp"

#include <cstring>

#include "tables/estimates.hpp"

namespace bouton {
namespace {

constexpr size_t kFewestTakes = 256;
constexpr size_t kShortestWindow = 4096;
constexpr size_t kCostPerStep = 1 << 18;

// Bitmaps are compared a chunk at a time, which costs as much as visiting a few options.
constexpr size_t kChunkBytes = 128;
constexpr size_t kChunkCost = 10;
constexpr size_t kStonesPerByte = 16;

size_t cost_of_scan(size_t stones) {
  return (1 + stones / kStonesPerByte / kChunkBytes) * kChunkCost;
}

bool chunks_meet(const uint8_t* left, const uint8_t* right) {
  uint64_t common = 0;
  for (size_t i = 0; i < kChunkBytes; i += 8) {
    uint64_t a, b;
    std::memcpy(&a, left + i, 8);
    std::memcpy(&b, right + i, 8);
    common |= a & b;
  }
  return common != 0;
}

void set_bit(std::vector<uint8_t>& bitmap, size_t bit) { bitmap[bit / 8] |= 1 << bit % 8; }

}  // namespace

bool DenseTakes::suits(const Values& values) const {
  if (values.width() > 1 || values.size() < unused_until_) return false;
  const auto takes = takes_below(rules_.shrinking, values.size());
  return takes.size() >= kFewestTakes && 2 * cost_of_scan(takes.back()) < takes.size();
}

void DenseTakes::advance(Values& values, size_t length) {
  const size_t first = values.size();
  if (first >= end_) open_window(first);
  cost_ = 0;
  do {
    const uint8_t* g = values.data<uint8_t>();
    const size_t heap = values.size();
    for (; marked_ < heap; ++marked_) mark(marked_, g[marked_]);
    size_t value = rules_.can_empty(heap);
    while (is_option(g, heap, value, 0) || is_option(g, heap, value, 1)) ++value;
    values.push(value);
  } while (values.size() < std::min(length, end_) && values.width() == 1 && cost_ < kCostPerStep);

  // Bitmaps that keep costing more go unused until the table has doubled.
  excess_ += cost_;
  excess_ -=
      std::min(excess_, takes_below(rules_.shrinking, first).size() * (values.size() - first));
  if (excess_ < 4 * kCostPerStep) return;
  unused_until_ = 2 * values.size();
  excess_ = 0;
}

size_t DenseTakes::bytes_needed(size_t length) const {
  const auto takes = takes_below(rules_.shrinking, length);
  if (heaps_.empty() || takes.empty()) return 0;
  const double growth = std::max(0.0, 2.0 * takes.back() - static_cast<double>(end_ - origin_));
  return saturated(growth / kStonesPerByte * (heaps_.size() + 2 * takes_[0].reversed.size()));
}

// The window reaches back by the largest take, and far enough ahead to repay building it.
void DenseTakes::open_window(size_t heap) {
  end_ = heap + std::max<size_t>(kShortestWindow, takes_below(rules_.shrinking, heap).back());
  const auto takes = takes_below(rules_.shrinking, end_);
  largest_take_ = static_cast<size_t>(takes.back());
  origin_ = (heap - std::min(heap, largest_take_)) / 2 * 2;
  marked_ = std::max<size_t>(origin_, 1);  // leaving heap 0 is a move of another kind
  heaps_.clear();

  const size_t top = (end_ - origin_) / 2;
  for (TakesOfParity& side : takes_) {
    side.list.clear();
    side.reversed.fill(Bitmap(top / 8 + 1 + kChunkBytes));
  }
  for (const uint64_t take : takes) {
    TakesOfParity& side = takes_[take % 2];
    side.list.push_back(take);
    const size_t bit = top - take / 2;
    for (size_t shift = 0; shift < 8 && shift <= bit; ++shift) {
      set_bit(side.reversed[shift], bit - shift);
    }
  }
}

void DenseTakes::mark(size_t heap, uint8_t value) {
  const size_t row = 2 * value + heap % 2;
  if (row >= heaps_.size()) heaps_.resize(row + 1);
  heaps_[row].resize(takes_[0].reversed[0].size());
  set_bit(heaps_[row], (heap - origin_) / 2);
}

// Whether a move leaves a heap that has this value and this parity.
bool DenseTakes::is_option(const uint8_t* g, size_t heap, size_t value, size_t parity) {
  const size_t row = 2 * value + parity;
  ++cost_;
  if (row >= heaps_.size() || heaps_[row].empty()) return false;
  const TakesOfParity& side = takes_[(heap - parity) % 2];

  if (side.list.size() < cost_of_scan(std::min(heap, largest_take_))) {
    cost_ += side.list.size();
    const auto takes = takes_below(side.list, heap);
    return std::any_of(takes.begin(), takes.end(),
                       [&](uint64_t take) { return g[heap - take] == value; });
  }

  const size_t last_bit = (heap - parity - origin_) / 2;
  const size_t first_bit = last_bit - std::min(last_bit, largest_take_ / 2);
  const size_t offset = (end_ - origin_) / 2 - last_bit;
  const uint8_t* const heaps = heaps_[row].data();
  const uint8_t* const takes = side.reversed[offset % 8].data() + offset / 8;
  size_t byte = first_bit / 8;
  while (byte <= last_bit / 8 && !chunks_meet(heaps + byte, takes + byte)) byte += kChunkBytes;
  cost_ += cost_of_scan((byte - first_bit / 8) * kStonesPerByte);
  return byte <= last_bit / 8;
}

}  // namespace bouton
