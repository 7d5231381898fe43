#include "tables/blocks/far_splits.hpp"

#include <algorithm>
#include <utility>

#include "tables/costs.hpp"

namespace bouton {
namespace {

constexpr uint32_t kNoRank = UINT32_MAX;

}  // namespace

FarSplits::FarSplits(const Census& census, const Bitmaps& bitmaps, const Instructions& instructions,
                     std::span<const uint64_t> takes, bool unequal)
    : census_(census), bitmaps_(bitmaps), instructions_(instructions), unequal_(unequal) {
  for (const uint64_t take : takes) ++takes_by_parity_[take & 1];
}

void FarSplits::compute(Values& values, size_t first, const SparseSpace* guess, Crew& crew) {
  first_ = first;
  plans_.resize(census_.symbol_limit());
  strips_.resize(census_.symbol_limit());
  rank_symbols();

  // A value above all so far is asked for too seldom to prepare for.
  const Symbol prepared = symbol_of(census_.largest_value(), 1) + 1;
  const auto compute_one = [&](Symbol split) {
    Plan& plan = plans_[split];
    const bool guessed = guess && !guess->needs_rare_part(split);
    std::fill_n(strip(split).words, Strip::kWords, guessed ? UINT64_MAX : 0);
    plan.cost = plan.lost = 0;
    plan.complete = !guessed && split < prepared && mark(split, values);
  };
  crew.share((prepared + kSymbolsPerTask - 1) / kSymbolsPerTask, cost_, [&](size_t task) {
    for (Symbol i = 0; i < kSymbolsPerTask; ++i) compute_one(Symbol(task * kSymbolsPerTask + i));
  });
  for (Symbol split = prepared; split < plans_.size(); ++split) compute_one(split);

  cost_ = lost_ = 0;
  for (Symbol split = 0; split < prepared; ++split) {
    cost_ += plans_[split].cost;
    lost_ += plans_[split].lost;
  }
  transpose_into_rows();
}

void FarSplits::offer_witness(Symbol split, Symbol own, size_t heap, size_t width) {
  const size_t cost = scan_cost(heap * width);
  Witnesses& witnesses = plans_[split].witnesses;
  witnesses.charge_scan(cost);
  if (!witnesses.wants_more()) return;
  if (heap > bitmaps_.reach()) lost_ += cost;

  // Below half of every total to come, a heap is never paired with itself.
  const size_t largest = std::min(bitmaps_.reach(), first_ / 2 - 1);
  Symbol partner = own ^ split;
  if (heap <= largest) witnesses.add(read_for(split, partner, heap));

  // One witness a scan would learn too slowly where scans are long, so add others of its pair.
  constexpr size_t kCostPerExtra = 32, kMostExtras = 16;
  if (cost < 2 * kCostPerExtra) return;
  if (census_[own].count > census_[partner].count) std::swap(own, partner);
  const std::vector<size_t>& heaps = census_[own].heaps;
  const size_t usable = std::upper_bound(heaps.begin(), heaps.end(), largest) - heaps.begin();
  const size_t count = std::min({usable, cost / kCostPerExtra, kMostExtras});
  const size_t start = count > 0 ? (first_ / 2 + heap) % (usable - count + 1) : 0;
  for (size_t i = start; i < start + count; ++i) witnesses.add(read_for(split, partner, heaps[i]));
}

void FarSplits::rank_symbols() {
  bool changed = false;
  if (first_ >= epoch_end_ || bitmaps_.row_bytes() != epoch_row_bytes_) {
    ++epoch_;
    epoch_end_ = first_ + first_ / 2;
    epoch_row_bytes_ = bitmaps_.row_bytes();
    changed = true;
  }
  rank_.resize(census_.symbol_limit(), kNoRank);
  const auto is_partner = [&](Symbol symbol) { return 2 * census_[symbol].last >= first_; };
  size_t other_heaps = 0;
  for (Symbol symbol = 0; symbol <= symbol_of(census_.largest_value(), 1); ++symbol) {
    changed |= is_partner(symbol) != (rank_[symbol] != kNoRank);
    if (!is_partner(symbol)) other_heaps += census_[symbol].count;
  }
  if (std::exchange(other_heaps_, other_heaps) == other_heaps && !changed) return;

  ++era_;
  partners_.clear();
  for (Symbol symbol = 0; symbol < rank_.size(); ++symbol) {
    rank_[symbol] = kNoRank;
    if (is_partner(symbol)) partners_.push_back(symbol);
  }
  std::sort(partners_.begin(), partners_.end(),
            [&](Symbol a, Symbol b) { return census_[a].count > census_[b].count; });
  for (uint32_t rank = 0; rank < partners_.size(); ++rank) rank_[partners_[rank]] = rank;
}

// Fills the strip of `split`, and says whether it is complete.
bool FarSplits::mark(Symbol split, Values& values) {
  Plan& plan = plans_[split];
  // Without a complete walk, each heap that gets this value must scan the whole table. Over a
  // block, that costs in proportion to the number of heaps that have had the value so far.
  const size_t proofs =
      takes_by_parity_[0] * census_[split].count + takes_by_parity_[1] * census_[split ^ 1].count;
  const size_t allowance =
      proofs * values.width() * (kBlock / 4 / kBytesScannedPerRead) + plan.witnesses.cost();
  const bool counts_equal_parts = unequal_ && split == 0;
  // Even listing the pairs is too much for a small allowance.
  if (allowance > std::max(2 * plan.too_few_reads, partners_.size()) && !counts_equal_parts) {
    if (walk(split, allowance, values)) return true;
    plan.too_few_reads = allowance;
    plan.walk = {};
  }
  plan.witnesses.testify(strip(split), bitmaps_, first_, instructions_);
  plan.cost += plan.witnesses.size();
  return strip(split).is_full();
}

void FarSplits::renew(Walk& walk, Symbol split) const {
  if (std::exchange(walk.epoch, epoch_) != epoch_) {
    walk.reads.clear();
    walk.listed.clear();
  }
  walk.era = era_;
  walk.listed.resize(census_.symbol_limit());
  walk.open.clear();
  for (const Symbol partner : partners_) {
    if (rank_[partner ^ split] >= rank_[partner]) walk.open.push_back(partner);
  }
}

// The heaps of `own` that may meet a `partner` which has left the bitmaps.
std::span<const size_t> FarSplits::beyond_reach(Symbol own, Symbol partner) const {
  const std::vector<size_t>& heaps = census_[own].heaps;
  if (census_[own].last <= bitmaps_.reach()) return {};
  const size_t least = first_ - std::min(first_, census_[partner].last);
  const size_t start = std::max(least, bitmaps_.reach() + 1);
  return {std::lower_bound(heaps.begin(), heaps.end(), start), heaps.end()};
}

// Marks every split with this symbol, unless that takes more than about `allowance` reads.
bool FarSplits::walk(Symbol split, size_t allowance, Values& values) {
  Plan& plan = plans_[split];
  Walk& walk = plan.walk;
  if (walk.era != era_) {
    renew(walk, split);
    plan.cost += partners_.size();
  }

  size_t lost = 0;
  for (const Symbol partner : walk.open) {
    const Census::Entry& own = census_[partner ^ split];
    plan.cost += kListingCost;
    if (own.count > Census::kListed) return false;
    for (uint16_t& i = walk.listed[partner]; i < own.count && own.heaps[i] <= bitmaps_.reach();
         ++i) {
      walk.reads.add(read_for(split, partner, own.heaps[i]), bitmaps_.row_bytes());
      plan.cost += kListingCost;
    }
    lost += kTableReadCost * beyond_reach(partner ^ split, partner).size();
    if (walk.reads.size() + lost > allowance) return false;
  }
  std::erase_if(walk.open, [&](Symbol partner) {
    const Symbol own = partner ^ split;
    return rank_[own] == kNoRank && walk.listed[partner] == census_[own].count;
  });

  instructions_.merge(strip(split), bitmaps_.cursor(first_), walk.reads);
  for (const Symbol partner : walk.open) {
    for (const size_t heap : beyond_reach(partner ^ split, partner)) {
      match_in_table(split, partner, heap, values);
    }
  }
  plan.cost += walk.reads.size() + lost;
  plan.lost = lost;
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
