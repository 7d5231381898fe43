#include "tables/repeat_search.hpp"

#include <algorithm>
#include <stdexcept>

namespace bouton {
namespace {

constexpr size_t kItemsPerStep = 1 << 18;
constexpr size_t kRun = 64;  // items compared without a branch, which compilers vectorize

// The values, or the differences of neighbours, indexed by their depth below the last.
template <class Value, bool Steps>
struct Backwards {
  using Item = Value;
  const Value* last;

  // A difference wraps here, so equal items are necessary for a match but not sufficient.
  static Value item(const Value* at) { return Steps ? Value(at[0] - at[-1]) : at[0]; }

  static Value mismatch(const Value* a, const Value* b) {
    const Value bits = item(a) ^ item(b);
    return Steps ? bits | Value((a[0] < a[-1]) != (b[0] < b[-1])) : bits;
  }

  // The first depth from `depth` up to `limit` whose item differs from the one `shift` deeper.
  size_t match(size_t shift, size_t depth, size_t limit) const {
    for (; depth + kRun <= limit; depth += kRun) {
      const Value* run = last - depth - (kRun - 1);
      Value any = 0;
      for (size_t i = 0; i < kRun; ++i) any |= mismatch(run + i, run + i - shift);
      if (any) break;
    }
    while (depth < limit && !mismatch(last - depth, last - depth - shift)) ++depth;
    return depth;
  }
};

}  // namespace

RepeatSearch::RepeatSearch(ValueSpan values, size_t window, bool steps)
    : values_(values), steps_(steps), finished_(window >= values.size) {
  if (window == 0) throw std::invalid_argument("the window must be at least 1");
  if (finished_) return;
  length_ = values.size - steps;
  window_ = window - steps;
}

bool RepeatSearch::run(const Deadline& deadline) {
  while (!finished_) {
    values_.visit([&]<class Value>(const Value* values) {
      const Value* last = values + values_.size - 1;
      if (steps_) return search_a_while(Backwards<Value, true>{last});
      search_a_while(Backwards<Value, false>{last});
    });
    if (deadline.passed()) break;
  }
  return finished_;
}

template <class Text>
void RepeatSearch::search_a_while(const Text& text) {
  for (size_t work = 0; work < kItemsPerStep; work += kRun) {
    if (matched_ == 0 && window_ > 0) work += skip_hopeless_shifts(text, kItemsPerStep);
    if (shift_ > length_ - window_) {
      finished_ = true;
      return;
    }
    // A match runs on past the window, to find where the repeat starts.
    const size_t overlap = length_ - shift_;
    const size_t limit = std::min(overlap, matched_ + kItemsPerStep);
    const size_t depth = text.match(shift_, matched_, limit);
    work += depth - matched_;
    matched_ = depth;
    if (depth == limit && limit < overlap) return;
    if (matched_ >= window_) {
      result_ = {overlap - matched_, shift_};
      finished_ = true;
      return;
    }
    shift_after_mismatch();
  }
}

// Passes over about `limit` shifts at most, each of which fails at a probe, and counts them.
template <class Text>
size_t RepeatSearch::skip_hopeless_shifts(const Text& text, size_t limit) {
  using Item = typename Text::Item;
  const auto probes = probes_;
  std::array<Item, probes.size()> wanted;
  for (size_t p = 0; p < probes.size(); ++p) wanted[p] = Text::item(text.last - probes[p]);

  size_t shift = shift_;
  for (; shift - shift_ < limit && shift + kRun <= length_ - window_; shift += kRun) {
    const Item* run = text.last - shift - (kRun - 1);
    Item misses[kRun], any_hit = 0;
    for (size_t i = 0; i < kRun; ++i) {
      Item miss = 0;
      for (size_t p = 0; p < probes.size(); ++p)
        miss |= Text::item(run + i - probes[p]) ^ wanted[p];
      misses[i] = miss;
      any_hit |= miss == 0;
    }
    if (any_hit) {
      for (size_t i = kRun - 1; misses[i]; --i) ++shift;
      break;
    }
  }
  return shift - std::exchange(shift_, shift);
}

void RepeatSearch::shift_after_mismatch() {
  // A deeper probe could skip a shift that is the period of a cube.
  if (matched_ < 2 * shift_ &&
      std::find(probes_.begin(), probes_.end(), matched_) == probes_.end()) {
    probes_[oldest_probe_++ % probes_.size()] = matched_;
  }

  const auto covers_match = [&](const Cube& cube) {
    return 3 * cube.period <= matched_ && matched_ <= cube.extent;
  };
  auto cube = std::find_if(cubes_.begin(), cubes_.end(), covers_match);
  if (cube == cubes_.end() && matched_ >= 2 * shift_) {
    cubes_.push_back({shift_, shift_ + matched_});
    cube = std::find_if(cubes_.begin(), cubes_.end(), covers_match);
  }
  if (cube == cubes_.end()) {
    shift_ += matched_ / 3 + 1;
    matched_ = 0;
    return;
  }
  // If the prefix keeps its period past the mismatch, every multiple fails at the same item.
  const size_t periods = matched_ < cube->extent ? matched_ / cube->period - 2 : 1;
  shift_ += periods * cube->period;
  matched_ -= periods * cube->period;
}

}  // namespace bouton
