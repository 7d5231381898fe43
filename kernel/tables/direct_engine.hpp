#pragma once

#include <vector>

#include "simd/instructions.hpp"
#include "tables/engine.hpp"
#include "tables/rules.hpp"

namespace bouton {

// The definition itself: visit every option of a heap, and take the mex. The tests hold the other
// engines against it.
class DirectEngine : public Engine {
 public:
  explicit DirectEngine(const Rules& rules);
  void advance(Values& values, size_t length, Resources& resources) override;

 private:
  // By value, whether it is there. The size is a power of two, and so closed under XOR.
  using Flags = std::vector<uint8_t>;

  struct Splits {
    size_t total = 0;
    Flags values;
  };

  template <class Value>
  uint32_t value_of(size_t heap, const Value* g);
  template <class Value>
  const Flags& split_values(size_t total, const Value* g);

  const Rules& rules_;
  size_t noted_ = 0;  // heaps whose values options_ is sized for
  Flags options_ = {0};
  std::vector<Splits> recent_splits_;  // each take meets the same total in turn
  size_t work_ = 0;
};

}  // namespace bouton
