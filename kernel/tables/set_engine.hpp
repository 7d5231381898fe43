#pragma once

#include "tables/engine.hpp"
#include "tables/split_sets.hpp"
#include "tables/value_set.hpp"

namespace bouton {

// Hexadecimal and infinite codes, by unions of sets of values. The repeating digits give a heap
// all the options that they gave the heap one period below it, and those of one more cycle.
class SetEngine : public Engine {
 public:
  explicit SetEngine(const Rules& rules)
      : rules_(rules), splits_(rules), inherited_(std::max<size_t>(rules.period, 1)) {}
  void advance(Values& values, size_t length, Resources& resources) override;
  size_t bytes_needed(size_t length) const override;

 private:
  template <class Value, class OnValue, class OnSet>
  void for_options(const Moves& moves, const Value* g, OnValue on_value, OnSet on_set);
  template <class Value>
  void inherit(const Value* g, ValueSet& inherited);
  template <class Value>
  size_t least_missing(const Value* g, ValueSet& inherited);

  const Rules& rules_;
  SplitSets splits_;
  std::vector<ValueSet> inherited_;  // by heap modulo the period
  size_t heap_ = 0;                  // the next one; behind the table while catching up
  size_t largest_value_ = 0;
  size_t work_ = 0;

  // The options of one heap that are not inherited. The bits are clear between heaps.
  std::vector<uint64_t> single_values_ = {0};
  std::vector<const SplitSets::Bits*> split_values_;
};

}  // namespace bouton
