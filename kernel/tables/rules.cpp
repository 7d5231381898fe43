#include "tables/rules.hpp"

namespace bouton {
namespace {

constexpr uint64_t kMostDigitsSpeltOut = 10'000;

void check(const Rules::Takes& takes, bool unequal, const std::vector<uint64_t>& repeat) {
  require(!unequal || repeat.empty(), "unequal does not go with repeat");
  require(repeat.size() <= kMostDigitsSpeltOut, "repeat must have at most 10,000 digits");
  for (const uint64_t digit : repeat) require(digit <= 15, "a digit must be at most 15");
  for (size_t i = 0; i < takes.size(); ++i) {
    const auto [take, digit] = takes[i];
    require(digit <= 15, "a digit must be at most 15");
    require(digit > 0 || !repeat.empty(), "a digit may be 0 only with repeat");
    require(!unequal || digit < 8, "unequal does not go with a digit above 7");
    require(take > 0 || digit % 4 == 0, "a take of 0 must have digit 4, 8 or 12");
    require(i == 0 || take > takes[i - 1].first, "takes must rise");
  }
}

size_t least_period(const std::vector<uint64_t>& digits) {
  for (size_t period = 1; period < digits.size(); ++period) {
    if (digits.size() % period != 0) continue;
    if (std::equal(digits.begin() + period, digits.end(), digits.begin())) return period;
  }
  return digits.size();
}

}  // namespace

void Moves::add(uint64_t take, uint64_t digit) {
  if (digit & 1) emptying.push_back(take);
  if (digit & 2) shrinking.push_back(take);
  if (digit & 4) splitting.push_back(take);
  if (digit & 8) trisecting.push_back(take);
}

Rules::Rules(const Takes& takes, bool unequal, std::vector<uint64_t> repeat) : unequal(unequal) {
  check(takes, unequal, repeat);
  repeat.resize(least_period(repeat));
  const auto repeats_only = [&](uint64_t digit) { return repeat == std::vector{digit}; };
  const auto subtracts = [](const auto& take) { return take.second == 0 || take.second == 3; };

  if (repeat.empty() || repeats_only(0)) {
    for (const auto& [take, digit] : takes) add(take, digit);
  } else if (repeats_only(3) && std::all_of(takes.begin(), takes.end(), subtracts)) {
    all_but = true;
    for (const auto& [take, digit] : takes) {
      if (take > 0 && digit == 0) excluded.push_back(take);
    }
  } else {
    spell_out(takes, repeat);
  }
}

void Rules::spell_out(const Takes& takes, const std::vector<uint64_t>& repeat) {
  const uint64_t last = takes.empty() ? 0 : takes.back().first;
  require(last <= kMostDigitsSpeltOut, "with this repeat, a take must be at most 10,000");
  period = repeat.size();
  auto listed = takes.begin();
  for (uint64_t take = 0; take <= last + period; ++take) {
    if (listed != takes.end() && listed->first == take) {
      add(take, (listed++)->second);
    } else if (take > 0) {
      (take <= last ? *this : cycle).add(take, repeat[take % period]);
    }
  }
}

}  // namespace bouton
