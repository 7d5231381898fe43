// The loops of a count over many distinct values: a histogram, its transform, and powers.
#pragma once

#include <span>

#include "support/values.hpp"

namespace bouton {

// Adds 1 to counts[value] for each value, if all have room. Returns the length that that needs.
uint64_t tally(ValueSpan values, std::span<int64_t> counts);

// The Walsh–Hadamard transform, in place. The magnitudes must total less than 2^63.
void walsh(std::span<int64_t> numbers);

// Multiplies each product by a power of its base, modulo an odd number below 2^63, or 2^64 for 0.
void multiply_by_powers(std::span<uint64_t> products, std::span<const int64_t> bases,
                        uint64_t exponent, uint64_t modulus);

}  // namespace bouton
