#pragma once

#include "tables/byte_planes.hpp"
#include "tables/engine.hpp"
#include "tables/rules.hpp"
#include "tables/symbol_index.hpp"

namespace bouton {

// Games with no sparse space, where every split has to be looked at. A total's first splits are
// marked one by one. The rest mostly repeat those values, so vectors sift them for the ones still
// missing. Threads share a batch of totals; the few splits with a part in the batch come last.
class DenseEngine : public Engine {
 public:
  static constexpr size_t kBatch = 128;

  // The index must be up to date at each step, the table longer than two batches and the largest
  // shared take, and no larger splitting take in play.
  DenseEngine(const Rules& rules, const SymbolIndex& symbols, const Instructions& instructions);
  void advance(Values& values, size_t length, Resources& resources) override;
  size_t bytes_needed(size_t length) const override { return length / 8 * 30; }

  size_t cost_per_heap(size_t heap) const;  // in reads

 private:
  static constexpr size_t kTotalsKept = 512;

  void choose_limit(Values& values);
  bool sifts() const;
  uint64_t* missing(size_t total) { return &missing_[total % kTotalsKept * words_]; }
  template <class Value>
  void find_far_splits(const Value* g, size_t first_total, size_t end_total);
  void sift(size_t total, size_t done, size_t upto);
  template <class Value>
  uint32_t value_of(const Value* g, size_t heap);

  const Rules& rules_;
  const SymbolIndex& symbols_;
  const Instructions& instructions_;
  const std::span<const uint64_t> takes_;
  BytePlanes planes_;

  size_t limit_ = 0;        // only values below it are looked for
  size_t next_choice_ = 0;  // the length at which it may come down again
  size_t words_ = 0;
  std::vector<uint64_t> missing_;  // for each recent total, the values that no split has
  std::vector<uint64_t> candidates_;
  size_t first_heap_ = 0;
  size_t valid_at_ = 0;  // the length for which the sets of recent totals are there
};

}  // namespace bouton
