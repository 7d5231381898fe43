#pragma once

#include "tables/engine.hpp"
#include "tables/rules.hpp"

namespace bouton {

// Games in which a heap may become any smaller heap but a few. A value is missing from the options
// only if it is new, or if all the heaps that have it are among those few.
class AllButEngine : public Engine {
 public:
  explicit AllButEngine(const Rules& rules) : excluded_(rules.excluded) {}
  void advance(Values& values, size_t length, Resources& resources) override;
  size_t bytes_needed(size_t length) const override;

 private:
  void count(uint32_t value);
  template <class Value>
  size_t value_of(size_t heap, const Value* g);

  const std::vector<uint64_t>& excluded_;
  size_t counted_ = 0;
  std::vector<uint32_t> occurrences_;  // by value; each is at most one more than the excluded takes
};

}  // namespace bouton
