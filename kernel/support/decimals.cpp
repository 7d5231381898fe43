#include "support/decimals.hpp"

#include <bit>
#include <charconv>
#include <cstring>
#include <stdexcept>

namespace bouton {
namespace {

constexpr std::string_view kLargest = "18446744073709551615";

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_separator(char c) { return c == ' ' || (c >= '\t' && c <= '\r') || c == ',' || c == ';'; }

// The number in the next eight bytes if all are digits, by adding neighbours three times over.
std::optional<uint64_t> eight_digits(const char* text) {
  if constexpr (std::endian::native != std::endian::little) return std::nullopt;
  constexpr uint64_t kEachByte = 0x0101010101010101;
  uint64_t lanes;
  std::memcpy(&lanes, text, sizeof lanes);
  lanes ^= '0' * kEachByte;
  if ((lanes | (lanes + 6 * kEachByte)) & 0xF0 * kEachByte) return std::nullopt;
  lanes = (lanes * 10 + (lanes >> 8)) & 0x00FF00FF00FF00FF;
  lanes = (lanes * 100 + (lanes >> 16)) & 0x0000FFFF0000FFFF;
  return (lanes * 10'000 + (lanes >> 32)) & 0xFFFFFFFF;
}

// Reads the digits at `next` and moves past them. A number that is too large wraps.
uint64_t read_digits(const char*& next, const char* end) {
  uint64_t number = 0;
  for (; end - next >= 8; next += 8) {
    const auto digits = eight_digits(next);
    if (!digits) break;
    number = number * 100'000'000 + *digits;
  }
  for (; next < end && is_digit(*next); ++next) number = number * 10 + (*next - '0');
  return number;
}

bool is_plain_number(std::string_view digits) {
  if (digits.empty() || (digits.size() > 1 && digits[0] == '0')) return false;
  return digits.size() < kLargest.size() ||
         (digits.size() == kLargest.size() && digits <= kLargest);
}

void append_number(std::string& text, uint64_t number) {
  char digits[kLargest.size()];
  const char* end = std::to_chars(digits, digits + sizeof digits, number).ptr;
  text.append(digits, static_cast<size_t>(end - digits));
}

}  // namespace

std::optional<Snapshot> parse_numbers(std::string_view text) {
  Values numbers(sizeof(uint64_t));
  const char* const end = text.data() + text.size();
  for (const char* next = text.data(); next < end;) {
    if (is_separator(*next)) {
      ++next;
      continue;
    }
    const char* const first = next;
    const uint64_t number = read_digits(next, end);
    if (!is_plain_number({first, static_cast<size_t>(next - first)})) return std::nullopt;
    if (numbers.size() == numbers.capacity()) numbers.make_room(numbers.size());
    numbers.data<uint64_t>()[numbers.size()] = number;
    numbers.commit(numbers.size() + 1);
  }
  return numbers.snapshot();
}

std::string format_numbers(ValueSpan span, std::string_view separator,
                           std::optional<uint64_t> first_index) {
  if (first_index && span.size > 0 && span.size - 1 > UINT64_MAX - *first_index) {
    throw std::invalid_argument("the last index must be below 2^64");
  }
  std::string text;
  span.visit([&](const auto* values) {
    for (size_t i = 0; i < span.size; ++i) {
      append_number(text, first_index ? *first_index + i : values[i]);
      text += separator;
      if (!first_index) continue;
      append_number(text, values[i]);
      text += '\n';
    }
  });
  return text;
}

}  // namespace bouton
