#pragma once

#include "tables/dense_takes.hpp"
#include "tables/direct_engine.hpp"

namespace bouton {

// Games that never split a heap. While the values are below 64, a heap's options are one word.
class SubtractionEngine : public Engine {
 public:
  explicit SubtractionEngine(const Rules& rules) : rules_(rules), direct_(rules), dense_(rules) {}
  void advance(Values& values, size_t length, Resources& resources) override;
  size_t bytes_needed(size_t length) const override { return dense_.bytes_needed(length); }

 private:
  size_t end_of_same_moves(size_t heap) const;

  const Rules& rules_;
  DirectEngine direct_;
  DenseTakes dense_;
  size_t small_values_ = 0;  // the table starts with this many values below 64
};

}  // namespace bouton
