#include "tables/blocks/block_engine.hpp"

#include "tables/costs.hpp"

#include <bit>
#include <limits>
#include <utility>

namespace bouton {
namespace {

// With more small rare heaps, it is cheaper to scan for each candidate than to mark them all.
constexpr size_t kMostNearHeaps = 300;

// A guess is likely to hold after this many heaps in a row have been common.
constexpr size_t kCommonRun = 2 * kBlock;

constexpr size_t kCostBetweenClocks = 1 << 18;
constexpr size_t kAnyWords = 0, kMostWordsPulled = 6;

// The least value that is not among `options`, and that `is_option` does not find either.
template <class Search>
uint32_t least_missing(const uint64_t* options, size_t words, Search is_option) {
  for (size_t w = 0; w < words; ++w) {
    for (uint64_t missing = ~options[w]; missing; missing &= missing - 1) {
      const auto value = static_cast<uint32_t>(64 * w + std::countr_zero(missing));
      if (!is_option(value)) return value;
    }
  }
  return static_cast<uint32_t>(64 * words);
}

}  // namespace

BlockEngine::BlockEngine(const Rules& rules, const SymbolIndex& symbols,
                         const Instructions& instructions, std::optional<uint64_t> mask)
    : rules_(rules),
      symbols_(symbols),
      instructions_(instructions),
      mask_(mask),
      shared_takes_(rules.shared_takes()),
      far_(symbols, bitmaps_, instructions, shared_takes_, rules.unequal),
      audit_(rules, bitmaps_, instructions) {}

void BlockEngine::advance(Values& values, size_t, Resources& resources) {
  first_heap_ = values.size();
  first_total_ = block_start(first_heap_ - shared_takes_.back());
  values.make_room(kBlock);
  bitmaps_.catch_up(values, symbols_.symbol_limit());
  if (first_heap_ >= next_choice_ || rare_.size() != symbols_.symbol_limit()) {
    choose_sparse_space(values);
  }
  last_rare_ = 0;
  for (Symbol symbol = 0; symbol <= symbol_of(symbols_.largest_value(), 1); ++symbol) {
    if (rare_[symbol]) last_rare_ = std::max(last_rare_, symbols_[symbol].last);
  }
  const bool guess = should_guess();
  far_.compute(values, first_total_, guess ? &space_ : nullptr, resources.pool);
  cost_ = far_.cost();
  rare_parts_marked_ = guess || near_.size() <= kMostNearHeaps;
  find_certain_symbols();

  // The last heap of a guess is dropped, as its value may not even be common.
  const size_t end =
      std::min<size_t>(first_total_ + shared_takes_.front(), block_start(first_heap_)) + kBlock;
  size_t heap = first_heap_;
  uint32_t last_value = 0;
  const auto fill = [&] {
    last_value = values.visit([&](auto* g) {
      if (far_.row_words() == 1) return fill_block<1>(g, heap, end, resources.deadline);
      if (far_.row_words() == 2) return fill_block<2>(g, heap, end, resources.deadline);
      if (far_.row_words() == 4) return fill_block<4>(g, heap, end, resources.deadline);
      if (far_.row_words() == 8) return fill_block<8>(g, heap, end, resources.deadline);
      return fill_block<kAnyWords>(g, heap, end, resources.deadline);
    });
  };
  if (guess) {
    audit_.prepare(first_heap_, fill, resources.pool);
    bitmaps_.set_end(values, heap);
    const size_t failure = audit_.first_failure(values, first_heap_, heap, space_, resources.pool);
    bitmaps_.set_end(values, failure);
    values.commit(failure);
    cost_ += audit_.cost();
    if (failure + 1 < end) no_guess_until_ = failure + 1;
  } else {
    fill();
    values.commit(heap);
    values.push(last_value);
  }
  bitmaps_.report(cost_, far_.miss_cost() + (guess ? audit_.miss_cost() : 0));
}

size_t BlockEngine::bytes_needed(size_t) const {
  // The bitmaps of a game without a sparse space grow with its table.
  return std::min(bitmaps_.bytes() + far_.bytes(), Bitmaps::kMostBytes);
}

void BlockEngine::choose_sparse_space(Values& values) {
  space_ = SparseSpace(symbols_, shared_takes_, mask_);
  next_choice_ = values.size() + values.size() / 4;
  rare_.resize(symbols_.symbol_limit());
  for (Symbol symbol = 0; symbol < rare_.size(); ++symbol) rare_[symbol] = space_.is_rare(symbol);

  near_.clear();
  values.visit([&](const auto* g) {
    for (uint32_t heap = 1; heap < kBlock; ++heap) {
      if (rare_[symbol_of(g[heap], heap)]) near_.push_back({heap, g[heap]});
    }
  });
}

bool BlockEngine::should_guess() const {
  if (first_heap_ < no_guess_until_ || !rules_.shares_splits_below(first_heap_ + kBlock))
    return false;
  return mask_ || last_rare_ + kCommonRun <= first_heap_;
}

void BlockEngine::find_certain_symbols() {
  certain_.assign(symbols_.symbol_limit(), false);
  if (!rare_parts_marked_ || !rules_.shares_splits_below(first_heap_ + kBlock)) return;
  for (Symbol symbol = 0; symbol <= symbol_of(symbols_.largest_value(), 1); ++symbol) {
    const auto is_complete = [&](uint64_t take) { return far_.is_complete(symbol ^ (take & 1)); };
    certain_[symbol] =
        !rare_[symbol] && std::all_of(shared_takes_.begin(), shared_takes_.end(), is_complete);
  }
}

// Writes values from `heap` on, moving it to the block's last heap. That heap's value is returned
// instead, since it may be too wide for the table or the rows.
template <size_t Words, class Value>
uint32_t BlockEngine::fill_block(Value* const g, size_t& last_heap, size_t end,
                                 const Deadline& deadline) {
  // Local copies, because a store through `g` might otherwise change any member.
  const size_t words = Words == kAnyWords ? far_.row_words() : Words;
  const size_t first_total = first_total_, end_total = first_total + kBlock;
  const size_t last_emptying = rules_.emptying.empty() ? 0 : rules_.emptying.back();
  const size_t value_limit = std::min<size_t>(64 * words, std::numeric_limits<Value>::max() + 1ull);
  const std::span<const uint64_t> shared = shared_takes_, shrinking = rules_.shrinking;
  const size_t least_take = shared.front();
  const uint8_t* const certain = certain_.data();
  uint64_t* const rows = far_.rows();
  size_t next_clock = cost_ + kCostBetweenClocks;

  // Each new heap marks its splits with the `pushed` heaps. Where rows are short, vectors mark a
  // group of totals at once for the `pulled` ones, which are too large to pair with the group.
  std::span<const NearHeap> pushed = near_, pulled;
  if (!rare_parts_marked_) pushed = {};
  // Words above every value so far can be left out, as their splits are never taken as complete.
  const size_t used_words = symbols_.largest_value() / 64 + 1;
  const auto mark_group = instructions_.mark_group<Value>();
  if (mark_group && used_words <= kMostWordsPulled) {
    size_t small = 0;
    while (small < pushed.size() && pushed[small].heap + least_take < kGroup) ++small;
    pulled = pushed.subspan(small);
    pushed = pushed.first(small);
  }
  size_t in_reach = 0;

  uint64_t fixed_options[Words == kAnyWords ? 1 : Words];
  options_.resize(words);
  uint64_t* const options = Words == kAnyWords ? options_.data() : fixed_options;

  for (size_t heap = first_heap_;; ++heap) {
    const size_t place = heap - least_take - first_total;
    uint64_t* const row = rows + place * words;
    if (place % kGroup == 0 && !pulled.empty()) {
      while (in_reach < pulled.size() && pulled[in_reach].heap < place + kGroup) ++in_reach;
      for (size_t word = 0; word < used_words; ++word)
        mark_group(row, words, word, g + first_total + place, pulled.first(in_reach));
    }
    for (size_t w = 0; w < words; ++w) options[w] = row[w];
    for (const uint64_t take : shared.subspan(1)) {
      const uint64_t* const other = row - (take - least_take) * words;
      for (size_t w = 0; w < words; ++w) options[w] |= other[w];
    }
    if (heap <= last_emptying) options[0] |= rules_.can_empty(heap);
    for (const uint64_t take : shrinking) {
      if (take >= heap) break;
      options[Words == 1 ? 0 : g[heap - take] / 64] |= uint64_t{1} << g[heap - take] % 64;
    }

    const uint32_t value = least_missing(options, words, [&](uint32_t candidate) {
      if (certain[symbol_of(candidate, heap)]) [[likely]]
        return false;
      if (cost_ > next_clock) {
        next_clock = cost_ + kCostBetweenClocks;
        if (deadline.passed()) end = heap + 1;
      }
      if (has_unmarked_split(g, heap, candidate)) return true;
      if (!rare_[symbol_of(candidate, heap)]) return false;
      last_rare_ = heap;
      if (rare_parts_marked_) {
        // Its splits with small common heaps will not be marked.
        rare_parts_marked_ = false;
        std::fill(certain_.begin(), certain_.end(), uint8_t{0});
      }
      return false;
    });
    if (heap + 1 == end || value >= value_limit) {
      last_heap = heap;
      return value;
    }
    g[heap] = static_cast<Value>(value);

    while (!pushed.empty() && heap + pushed.back().heap >= end_total) {
      pushed = pushed.first(pushed.size() - 1);
    }
    uint64_t* const own_row = row + least_take * words;
    for (const NearHeap small : pushed) {
      const uint64_t split = small.value ^ value;
      own_row[small.heap * words + (Words == 1 ? 0 : split / 64)] |= uint64_t{1} << split % 64;
    }
  }
}

// Whether a split of `heap` that the rows may have missed has this value.
template <class Value>
bool BlockEngine::has_unmarked_split(const Value* g, size_t heap, uint32_t value) {
  for (const uint64_t take : rules_.splitting) {
    if (take >= heap) break;
    const size_t total = heap - take;
    const Symbol split = symbol_of(value, total);
    const size_t near = total - std::min(total, first_heap_);
    const bool shared = take <= Rules::kLargestSharedTake,
               complete = shared && far_.is_complete(split);
    if (complete && rare_parts_marked_ && space_.needs_rare_part(split)) continue;
    size_t count = complete ? near : rules_.split_count(total);
    if (space_.needs_rare_part(split)) count = std::min(count, last_rare_);
    const size_t index = instructions_.find_split(g + 1, g + total, count, Value(value));
    cost_ += scan_cost(index * sizeof(Value));
    if (index == count) continue;
    if (shared && index >= near) {
      far_.offer_witness(split, symbol_of(g[index + 1], index + 1), index + 1, sizeof(Value));
    }
    return true;
  }
  return false;
}

}  // namespace bouton
