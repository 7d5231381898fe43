#pragma once

#include "tables/blocks/block_engine.hpp"
#include "tables/choices.hpp"
#include "tables/dense_engine.hpp"
#include "tables/direct_engine.hpp"

namespace bouton {

// Finite octal codes that split: hands each stretch of the table to the cheapest engine.
class SplitEngine : public Engine {
 public:
  SplitEngine(const Rules& rules, const Choices& choices);
  void advance(Values& values, size_t length, Resources& resources) override;
  size_t bytes_needed(size_t length) const override;

 private:
  size_t likely_block_cost(Values& values) const;
  size_t cost_without_blocks(size_t heap) const;
  void drop_blocks_if_costly(size_t first, size_t end);

  const Rules& rules_;
  const Method forced_;
  SymbolIndex symbols_;
  DirectEngine direct_;
  DenseEngine dense_;
  BlockEngine blocks_;
  bool uses_blocks_ = false;
  size_t next_choice_ = 0;
  size_t excess_ = 0;  // how much more than the other engines the blocks have lately cost
};

}  // namespace bouton
