#include "tables/split_sets.hpp"

#include <bit>

#include "simd/instructions.hpp"

namespace bouton {
namespace {

// The number of recent totals that the takes of one kind reach.
size_t reach(const std::vector<uint64_t>& first, const std::vector<uint64_t>& cycle) {
  const auto& takes = cycle.empty() ? first : cycle;
  return takes.empty() ? 0
                       : static_cast<size_t>(std::min<uint64_t>(takes.back(), SIZE_MAX - 1)) + 1;
}

void keep(std::vector<SplitSets::Bits>& ring, size_t kept, size_t total, SplitSets::Bits bits) {
  if (total < kept) ring.emplace_back();
  ring[total % kept] = std::move(bits);
}

// Gathers 64 bytes, each 0 or 1, into the bits of a word.
uint64_t pack(const uint8_t* flags) {
  constexpr uint64_t kGather =
      std::endian::native == std::endian::little ? 0x0102040810204080 : 0x8040201008040201;
  uint64_t word = 0;
  for (size_t i = 0; i < 64; i += 8) {
    uint64_t eight;
    std::copy_n(flags + i, 8, reinterpret_cast<uint8_t*>(&eight));
    word |= (eight * kGather >> 56) << i;
  }
  return word;
}

// Moves each bit i to i ^ low, for `low` below 64.
uint64_t xor_places(uint64_t word, size_t low) {
  uint64_t lower_halves = UINT32_MAX;
  for (size_t shift = 32; shift > 0; shift /= 2, lower_halves ^= lower_halves << shift) {
    if (low & shift) word = (word & lower_halves) << shift | (word >> shift & lower_halves);
  }
  return word;
}

}  // namespace

SplitSets::SplitSets(const Rules& rules)
    : finite_(rules.period == 0),
      threes_kept_(reach(rules.trisecting, rules.cycle.trisecting)),
      twos_kept_(threes_kept_ > 0 ? SIZE_MAX : reach(rules.splitting, rules.cycle.splitting)) {}

size_t SplitSets::add_total(Values& values) {
  if (twos_kept_ == 0) return 0;
  const size_t total = totals_++;
  return values.visit([&](const auto* g) {
    while (total > 0 && g[total - 1] >= 64 * words_) words_ *= 2;
    keep(twos_, twos_kept_, total, split_in_two(total, g));
    if (threes_kept_ == 0) return total + words_;
    // When catching up with known values, a finite code needs only the last of these.
    const bool needed = !finite_ || values.size() - total < threes_kept_;
    keep(threes_, threes_kept_, total, needed ? split_in_three(total, g) : Bits());
    return total * words_;
  });
}

double SplitSets::bytes_needed(size_t totals, size_t value_limit) const {
  constexpr double kOverhead = 2 * sizeof(Bits);
  const double each = kOverhead + static_cast<double>(value_limit) / 8;
  const auto more = [&](size_t kept, size_t held) {
    const double now = static_cast<double>(held) * (kOverhead + 8.0 * words_);
    // A full ring is renewed at the new size; sets that are kept for ever stay as they are.
    return kept < totals ? std::max(0.0, kept * each - now) : (totals - held) * each;
  };
  if (twos_kept_ == 0) return 0;
  return more(twos_kept_, twos_.size()) + more(threes_kept_, threes_.size());
}

template <class Value>
SplitSets::Bits SplitSets::split_in_two(size_t total, const Value* g) {
  seen_.assign(64 * words_, 0);
  mark_splits(g + 1, g + total, total / 2, seen_.data());
  Bits bits(words_);
  for (size_t w = 0; w < words_; ++w) bits[w] = pack(&seen_[64 * w]);
  return bits;
}

// The least of three parts XORs its value into the two-way splits of the rest. The value's high
// bits move whole words. Its low six move bits within words, which is done once for all parts
// that share them.
template <class Value>
SplitSets::Bits SplitSets::split_in_three(size_t total, const Value* g) {
  const size_t words = words_;
  by_low_bits_.assign(64 * words, 0);
  for (size_t part = 1; part <= total / 3; ++part) {
    const std::span<const uint64_t> rest = twos_[total - part];
    uint64_t* const row = &by_low_bits_[g[part] % 64 * words];
    const size_t high = g[part] / 64;
    for (size_t w = 0; w < rest.size(); ++w) row[w ^ high] |= rest[w];
  }
  Bits bits(words);
  for (size_t low = 0; low < 64; ++low) {
    for (size_t w = 0; w < words; ++w) bits[w] |= xor_places(by_low_bits_[low * words + w], low);
  }
  return bits;
}

}  // namespace bouton
