#include "tables/dense_engine.hpp"

#include <bit>
#include <utility>

#include "tables/costs.hpp"

namespace bouton {
namespace {

// The totals of a task take turns at a chunk of splits, which thus stays in the fastest cache.
constexpr size_t kTotalsPerTask = 8, kLargestChunk = 2048;
constexpr size_t kMarkedPerValue = 3;  // splits marked before sifting starts
constexpr size_t kLimitStep = 128;

void clear_bit(uint64_t* missing, size_t value) {
  missing[value / 64] &= ~(uint64_t{1} << value % 64);
}

// Eight flags of 0 or 1 as eight bits.
uint64_t packed(const uint8_t* flags) { return load_bits(flags) * 0x0102040810204080 >> 56; }

}  // namespace

DenseEngine::DenseEngine(const Rules& rules, const SymbolIndex& symbols,
                         const Instructions& instructions)
    : rules_(rules), symbols_(symbols), instructions_(instructions), takes_(rules.shared_takes()) {}

void DenseEngine::advance(Values& values, size_t, Resources& resources) {
  first_heap_ = values.size();
  choose_limit(values);
  if (sifts()) planes_.catch_up(values);

  const size_t first_total =
      first_heap_ - (valid_at_ == first_heap_ ? takes_.front() : takes_.back());
  const size_t end_total = first_heap_ - takes_.front() + kBatch;
  const size_t tasks = (end_total - first_total + kTotalsPerTask - 1) / kTotalsPerTask;
  resources.pool.run(tasks, kBatch * cost_per_heap(first_heap_), [&](size_t task) {
    const size_t first = first_total + task * kTotalsPerTask;
    const size_t end = std::min(first + kTotalsPerTask, end_total);
    values.visit([&](const auto* g) { find_far_splits(g, first, end); });
  });

  for (size_t heap = first_heap_; heap < first_heap_ + kBatch; ++heap) {
    const uint32_t value = values.visit([&](const auto* g) { return value_of(g, heap); });
    if (value == limit_) {
      limit_ += kLimitStep;
      next_choice_ = heap + 16 * kBatch;
      valid_at_ = 0;
      return;
    }
    values.push(value);
  }
  valid_at_ = values.size();
}

void DenseEngine::choose_limit(Values& values) {
  if (first_heap_ >= next_choice_) {
    const size_t recent = std::min(first_heap_, 32 * kBatch);
    const size_t largest = values.visit(
        [&](const auto* g) { return largest_of(g + first_heap_ - recent, g + first_heap_); });
    limit_ = (largest / kLimitStep + 1) * kLimitStep;
    next_choice_ = first_heap_ + 16 * kBatch;
    valid_at_ = 0;
  }
  // Room for the XOR of any two values, and for a whole page of the sieve.
  const size_t bits = std::max({symbols_.symbol_limit() / 2, std::bit_ceil(limit_), Bytes::kPage});
  if (bits / 64 > words_) {
    words_ = bits / 64;
    missing_.assign(kTotalsKept * words_, 0);
    valid_at_ = 0;
  }
}

bool DenseEngine::sifts() const {
  return symbols_.largest_value() < Bytes::kValueLimit && limit_ <= Bytes::kValueLimit &&
         instructions_.sifted_per_read(limit_) > kSplitsMarkedPerRead;
}

size_t DenseEngine::cost_per_heap(size_t heap) const {
  const size_t marked = std::min(heap / 2, sifts() ? (kMarkedPerValue + 4) * limit_ : heap);
  const size_t sifted = heap / 2 - marked;
  return (marked + kBatch) / kSplitsMarkedPerRead +
         (sifted ? sifted / instructions_.sifted_per_read(limit_) : 0);
}

template <class Value>
void DenseEngine::find_far_splits(const Value* g, size_t first_total, size_t end_total) {
  // Smaller parts up to `done`, and beyond `sifted`, are marked.
  size_t done = kMarkedPerValue * limit_;
  const size_t sifted = sifts() ? rules_.split_count(first_total) / 64 * 64 : 0;
  std::vector<uint8_t> seen(64 * words_);
  for (size_t total = first_total; total < end_total; ++total) {
    const auto mark = [&](size_t from, size_t upto) {
      mark_splits(g + 1 + from, g + total - from, upto - from, seen.data());
    };
    std::fill_n(seen.begin(), limit_, uint8_t{0});
    const size_t near = total - std::min(total, first_heap_), count = rules_.split_count(total);
    if (sifted > done) mark(near, done);
    mark(sifted > done ? sifted : near, count);

    uint64_t* const words = missing(total);
    std::fill_n(words, words_, 0);
    for (size_t value = 0; value < limit_; value += 8) {
      words[value / 64] |= (packed(&seen[value]) ^ 255) << value % 64;
    }
  }
  while (done < sifted) {
    // Small chunks at first, while each still finds many values.
    const size_t upto = std::min(sifted, done + std::min(done / 128 * 64, kLargestChunk));
    for (size_t total = first_total; total < end_total; ++total) sift(total, done, upto);
    done = upto;
  }
}

void DenseEngine::sift(size_t total, size_t done, size_t upto) {
  uint64_t* const words = missing(total);
  const Bytes left = planes_.falling_from(upto), right = planes_.rising_from(total - upto);
  uint64_t hits[kLargestChunk / 64];
  uint64_t pending = instructions_.sift(left, right, upto - done, words, limit_, hits);
  // Each round takes one hit of each word, so that few branches depend on where the hits are.
  while (pending) {
    for (uint64_t round = std::exchange(pending, 0); round; round &= round - 1) {
      const size_t w = std::countr_zero(round), i = 64 * w + std::countr_zero(hits[w]);
      hits[w] &= hits[w] - 1;
      pending |= uint64_t{hits[w] != 0} << w;
      clear_bit(words,
                Bytes::value_of(left.coarse[i] ^ right.coarse[i], left.fine[i] ^ right.fine[i]));
    }
  }
}

// The heap's value, or else the limit.
template <class Value>
uint32_t DenseEngine::value_of(const Value* g, size_t heap) {
  const size_t total = heap - takes_.front();
  uint64_t* const newest = missing(total);
  for (size_t large = first_heap_; large < total; ++large)
    clear_bit(newest, g[large] ^ g[total - large]);

  candidates_.assign(newest, newest + words_);
  for (const uint64_t take : takes_.subspan(1)) {
    const uint64_t* const other = missing(heap - take);
    for (size_t w = 0; w < words_; ++w) candidates_[w] &= other[w];
  }
  if (rules_.can_empty(heap)) clear_bit(candidates_.data(), 0);
  for (const uint64_t take : takes_below(rules_.shrinking, heap)) {
    clear_bit(candidates_.data(), g[heap - take]);
  }
  for (size_t w = 0; w < limit_ / 64; ++w) {
    if (candidates_[w]) return static_cast<uint32_t>(64 * w + std::countr_zero(candidates_[w]));
  }
  return static_cast<uint32_t>(limit_);
}

}  // namespace bouton
