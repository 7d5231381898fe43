#pragma once

#include <optional>

#include "simd/instructions.hpp"

namespace bouton {

enum class Method { kCheapest, kDirect, kDense, kBlocks };

// What tests may force on a table. None of it changes a value.
struct Choices {
  const Instructions& instructions;
  std::optional<uint64_t> mask;
  Method method = Method::kCheapest;  // for codes that split, wherever it can be used
};

}  // namespace bouton
