#include "tables/blocks/far_splits.hpp"

#include <algorithm>
#include <utility>

#include "tables/costs.hpp"

namespace bouton {
namespace {

constexpr uint32_t kNoRank = UINT32_MAX;

}  // namespace

FarSplits::FarSplits(const SymbolIndex& symbols, const Bitmaps& bitmaps,
                     const Instructions& instructions, std::span<const uint64_t> takes,
                     bool unequal)
    : symbols_(symbols), bitmaps_(bitmaps), instructions_(instructions), unequal_(unequal) {
  for (const uint64_t take : takes) ++takes_by_parity_[take & 1];
}

void FarSplits::compute(Values& values, size_t first, const SparseSpace* guess, ThreadPool& pool) {
  first_ = first;
  plans_.resize(symbols_.symbol_limit());
  strips_.resize(symbols_.symbol_limit());
  rank_symbols();

  // A value above all so far is asked for too seldom to prepare for.
  const Symbol prepared = symbol_of(symbols_.largest_value(), 1) + 1;
  const auto compute_one = [&](Symbol split) {
    Plan& plan = plans_[split];
    const bool guessed = guess && !guess->needs_rare_part(split);
    std::fill_n(strip(split).words, Strip::kWords, guessed ? UINT64_MAX : 0);
    plan.cost = plan.miss_cost = 0;
    plan.complete = !guessed && split < prepared && mark(split, values);
  };
  pool.run((prepared + kSymbolsPerTask - 1) / kSymbolsPerTask, cost_, [&](size_t task) {
    for (Symbol i = 0; i < kSymbolsPerTask; ++i) compute_one(Symbol(task * kSymbolsPerTask + i));
  });
  for (Symbol split = prepared; split < plans_.size(); ++split) compute_one(split);

  cost_ = miss_cost_ = 0;
  for (Symbol split = 0; split < prepared; ++split) {
    cost_ += plans_[split].cost;
    miss_cost_ += plans_[split].miss_cost;
  }
  transpose_into_rows();
}

void FarSplits::offer_witness(Symbol split, Symbol own, size_t heap, size_t width) {
  const size_t cost = scan_cost(heap * width);
  Witnesses& witnesses = plans_[split].witnesses;
  witnesses.charge_scan(cost);
  if (!witnesses.wants_more()) return;
  if (heap > bitmaps_.reach()) miss_cost_ += cost;

  // Below half of every total to come, a heap is never paired with itself.
  const size_t largest = std::min(bitmaps_.reach(), first_ / 2 - 1);
  Symbol partner = own ^ split;
  if (heap <= largest) witnesses.add(read_for(split, partner, heap));

  // One witness a scan would learn too slowly where scans are long, so add others of its pair.
  constexpr size_t kCostPerExtra = 32, kMostExtras = 16;
  if (cost < 2 * kCostPerExtra) return;
  if (symbols_[own].count > symbols_[partner].count) std::swap(own, partner);
  const std::vector<size_t>& heaps = symbols_[own].heaps;
  const size_t usable = std::upper_bound(heaps.begin(), heaps.end(), largest) - heaps.begin();
  const size_t count = std::min({usable, cost / kCostPerExtra, kMostExtras});
  const size_t start = count > 0 ? (first_ / 2 + heap) % (usable - count + 1) : 0;
  for (size_t i = start; i < start + count; ++i) witnesses.add(read_for(split, partner, heaps[i]));
}

void FarSplits::rank_symbols() {
  bool changed = false;
  if (first_ >= next_rebuild_ || bitmaps_.row_bytes() != rebuilt_row_bytes_) {
    ++rebuilds_;
    next_rebuild_ = first_ + first_ / 2;
    rebuilt_row_bytes_ = bitmaps_.row_bytes();
    changed = true;
  }
  rank_.resize(symbols_.symbol_limit(), kNoRank);
  const auto is_partner = [&](Symbol symbol) { return 2 * symbols_[symbol].last >= first_; };
  size_t other_heaps = 0;
  for (Symbol symbol = 0; symbol <= symbol_of(symbols_.largest_value(), 1); ++symbol) {
    changed |= is_partner(symbol) != (rank_[symbol] != kNoRank);
    if (!is_partner(symbol)) other_heaps += symbols_[symbol].count;
  }
  if (std::exchange(other_heaps_, other_heaps) == other_heaps && !changed) return;

  ++updates_;
  partners_.clear();
  for (Symbol symbol = 0; symbol < rank_.size(); ++symbol) {
    rank_[symbol] = kNoRank;
    if (is_partner(symbol)) partners_.push_back(symbol);
  }
  std::sort(partners_.begin(), partners_.end(),
            [&](Symbol a, Symbol b) { return symbols_[a].count > symbols_[b].count; });
  for (uint32_t rank = 0; rank < partners_.size(); ++rank) rank_[partners_[rank]] = rank;
}

// Fills the strip of `split`, and says whether it is complete.
bool FarSplits::mark(Symbol split, Values& values) {
  Plan& plan = plans_[split];
  // Without an enumeration, each heap that gets this value must scan the whole table. Over a
  // block, that costs in proportion to the number of heaps that have had the value so far.
  const size_t proofs =
      takes_by_parity_[0] * symbols_[split].count + takes_by_parity_[1] * symbols_[split ^ 1].count;
  const size_t allowance =
      proofs * values.width() * (kBlock / 4 / kBytesScannedPerRead) + plan.witnesses.cost();
  const bool counts_equal_parts = unequal_ && split == 0;
  // Even listing the pairs is too much for a small allowance.
  if (allowance > std::max(2 * plan.too_few_reads, partners_.size()) && !counts_equal_parts) {
    if (enumerate(split, allowance, values)) return true;
    plan.too_few_reads = allowance;
    plan.enumeration = {};
  }
  plan.witnesses.mark(strip(split), bitmaps_, first_, instructions_);
  plan.cost += plan.witnesses.size();
  return strip(split).is_full();
}

void FarSplits::update(Enumeration& enumeration, Symbol split) const {
  if (std::exchange(enumeration.rebuilds, rebuilds_) != rebuilds_) {
    enumeration.reads.clear();
    enumeration.listed.clear();
  }
  enumeration.updates = updates_;
  enumeration.listed.resize(symbols_.symbol_limit());
  enumeration.open.clear();
  for (const Symbol partner : partners_) {
    if (rank_[partner ^ split] >= rank_[partner]) enumeration.open.push_back(partner);
  }
}

// The heaps of `own` that may meet a `partner` which has left the bitmaps.
std::span<const size_t> FarSplits::beyond_reach(Symbol own, Symbol partner) const {
  const std::vector<size_t>& heaps = symbols_[own].heaps;
  if (symbols_[own].last <= bitmaps_.reach()) return {};
  const size_t least = first_ - std::min(first_, symbols_[partner].last);
  const size_t start = std::max(least, bitmaps_.reach() + 1);
  return {std::lower_bound(heaps.begin(), heaps.end(), start), heaps.end()};
}

// Marks every split with this symbol, unless that takes more than about `allowance` reads.
bool FarSplits::enumerate(Symbol split, size_t allowance, Values& values) {
  Plan& plan = plans_[split];
  Enumeration& enumeration = plan.enumeration;
  if (enumeration.updates != updates_) {
    update(enumeration, split);
    plan.cost += partners_.size();
  }

  size_t miss_cost = 0;
  for (const Symbol partner : enumeration.open) {
    const SymbolIndex::Entry& own = symbols_[partner ^ split];
    plan.cost += kListingCost;
    if (own.count > SymbolIndex::kListed) return false;
    for (uint16_t& i = enumeration.listed[partner];
         i < own.count && own.heaps[i] <= bitmaps_.reach(); ++i) {
      enumeration.reads.add(read_for(split, partner, own.heaps[i]), bitmaps_.row_bytes());
      plan.cost += kListingCost;
    }
    miss_cost += kTableReadCost * beyond_reach(partner ^ split, partner).size();
    if (enumeration.reads.size() + miss_cost > allowance) return false;
  }
  std::erase_if(enumeration.open, [&](Symbol partner) {
    const Symbol own = partner ^ split;
    return rank_[own] == kNoRank && enumeration.listed[partner] == symbols_[own].count;
  });

  instructions_.merge(strip(split), bitmaps_.cursor(first_), enumeration.reads);
  for (const Symbol partner : enumeration.open) {
    for (const size_t heap : beyond_reach(partner ^ split, partner)) {
      match_in_table(split, partner, heap, values);
    }
  }
  plan.cost += enumeration.reads.size() + miss_cost;
  plan.miss_cost = miss_cost;
  return true;
}

// Does the work of a read for a heap whose partners have left the bitmaps.
void FarSplits::match_in_table(Symbol split, Symbol partner, size_t heap, Values& values) {
  const size_t total = first_ + (split & 1);
  Strip& marks = strip(split);
  values.visit([&]<class Value>(const Value* g) {
    const auto value = static_cast<Value>(partner / 2);
    if constexpr (sizeof(Value) <= 2) {
      // The spare byte of the strip reads past the block, but never past the table's end.
      if (heap < total) return instructions_.match(marks, g + total - heap, value);
    }
    for (size_t bit = 0; bit < Strip::kBits; ++bit) {
      const bool found = total + 2 * bit > heap && g[total + 2 * bit - heap] == value;
      marks.words[bit / 64] |= uint64_t{found} << bit % 64;
    }
  });
}

void FarSplits::transpose_into_rows() {
  const size_t words = row_words();
  rows_.resize(2 * 64 * Strip::kWords * words);
  for (size_t parity = 0; parity < 2; ++parity) {
    for (size_t word = 0; word < words; ++word) {
      Strip* const square = &strip(symbol_of(static_cast<uint32_t>(64 * word), parity));
      instructions_.transpose(square);
      uint64_t* const column = rows_.data() + parity * words + word;
      for (size_t w = 0; w < Strip::kWords; ++w) {
        for (size_t i = 0; i < 64; ++i) column[2 * (64 * w + i) * words] = square[i].words[w];
      }
    }
  }
}

}  // namespace bouton
