#include "counts/transform.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace bouton {
namespace {

uint64_t high_half_of_product(uint64_t a, uint64_t b) {
#ifdef __SIZEOF_INT128__
  return static_cast<uint64_t>(static_cast<unsigned __int128>(a) * b >> 64);
#else
  const uint64_t a0 = a & UINT32_MAX, a1 = a >> 32, b0 = b & UINT32_MAX, b1 = b >> 32;
  const uint64_t middle = a1 * b0 + (a0 * b0 >> 32);
  return a1 * b1 + (middle >> 32) + ((a0 * b1 + (middle & UINT32_MAX)) >> 32);
#endif
}

// Montgomery's arithmetic, which needs no division: a factor x is held as x · 2^64, so its product
// with a plain number is plain.
class OddModulus {
 public:
  explicit OddModulus(uint64_t modulus) : modulus_(modulus), inverse_(modulus) {
    // Newton's iteration doubles the correct bits, from 3.
    for (int round = 0; round < 5; ++round) inverse_ *= 2 - modulus * inverse_;
    for (int bit = 0; bit < 128; ++bit) scale_ = 2 * scale_ % modulus;
  }

  uint64_t factor(int64_t number) const {
    const int64_t rest = number % static_cast<int64_t>(modulus_);
    return times(static_cast<uint64_t>(rest) + (rest < 0 ? modulus_ : 0), scale_);
  }

  uint64_t times(uint64_t a, uint64_t b) const {
    const uint64_t high = high_half_of_product(a, b);
    const uint64_t excess = high_half_of_product(a * b * inverse_, modulus_);
    // If the difference wraps, the second of these is the smaller.
    return std::min(high - excess, high - excess + modulus_);
  }

 private:
  uint64_t modulus_, inverse_, scale_ = 1;
};

struct Wrapping {
  uint64_t factor(int64_t number) const { return static_cast<uint64_t>(number); }
  uint64_t times(uint64_t a, uint64_t b) const { return a * b; }
};

template <class Ring>
void multiply(std::span<uint64_t> products, std::span<const int64_t> bases, uint64_t exponent,
              const Ring ring) {
  // Many at a time, so that one multiplication need not wait for the last.
  std::array<uint64_t, 256> squares;
  for (size_t start = 0; start < bases.size(); start += squares.size()) {
    const size_t count = std::min(squares.size(), bases.size() - start);
    uint64_t* const some = products.data() + start;
    for (size_t i = 0; i < count; ++i) squares[i] = ring.factor(bases[start + i]);
    for (uint64_t rest = exponent; rest; rest /= 2) {
      if (rest % 2) {
        for (size_t i = 0; i < count; ++i) some[i] = ring.times(some[i], squares[i]);
      }
      for (size_t i = 0; i < count; ++i) squares[i] = ring.times(squares[i], squares[i]);
    }
  }
}

// By halves, which stay in the cache.
void transform(int64_t* numbers, size_t size) {
  const size_t half = size / 2;
  if (half > 1) {
    transform(numbers, half);
    transform(numbers + half, half);
  }
  for (size_t i = 0; i < half; ++i) {
    const int64_t low = numbers[i], high = numbers[half + i];
    numbers[i] = low + high;
    numbers[half + i] = low - high;
  }
}

}  // namespace

uint64_t tally(ValueSpan values, std::span<int64_t> counts) {
  return values.visit([&](const auto* first) -> uint64_t {
    const std::span all(first, values.size);
    if (all.empty()) return 0;
    const uint64_t largest = *std::max_element(all.begin(), all.end());
    if (largest < counts.size()) {
      for (const uint64_t value : all) ++counts[value];
    }
    return largest + (largest < UINT64_MAX);
  });
}

void walsh(std::span<int64_t> numbers) {
  require(std::has_single_bit(numbers.size()), "the length must be a power of two");
  uint64_t total = 0;
  for (const int64_t number : numbers) {
    total += number < 0 ? 0 - static_cast<uint64_t>(number) : static_cast<uint64_t>(number);
    require(total <= INT64_MAX, "the magnitudes must total less than 2^63");
  }
  transform(numbers.data(), numbers.size());
}

void multiply_by_powers(std::span<uint64_t> products, std::span<const int64_t> bases,
                        uint64_t exponent, uint64_t modulus) {
  require(products.size() == bases.size(), "each product must have a base");
  if (!modulus) return multiply(products, bases, exponent, Wrapping());
  require(modulus % 2 && modulus <= INT64_MAX, "the modulus must be 0, or odd and below 2^63");
  multiply(products, bases, exponent, OddModulus(modulus));
}

}  // namespace bouton
