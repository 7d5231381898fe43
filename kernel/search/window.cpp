#include "search/window.hpp"

namespace bouton {
namespace {

// Taking in a heap costs about as much as scanning so many.
constexpr double kScansPerHeap = 16;
constexpr Word kHeapsPerPoll = 1 << 18;

}  // namespace

Word Window::cover(Word low, Word high, const StateMemo& memo, Host& host) {
  if (low < 0 || high - low > kLongest || memo.get(&low) < kKnown) return low;
  if (high < end_ && end_ - high < (high - low) / 8)
    lag_ = std::min(lag_ + end_ - high, high - low);
  if (low < start_ || high < end_) {
    missed_ += static_cast<double>(high - low);
    const size_t values = levels_.empty() ? 0 : levels_[0].size();
    if (missed_ < kScansPerHeap * static_cast<double>(high - low) + double(values)) return low;
    restart(low);
  }
  if (high - origin_ > kLongest) restart(low);
  if (low > end_) start_ = end_ = low;
  low_ = low;
  for (Word taken = 1; end_ < high - lag_; ++taken) {
    const Mark mark = memo.get<1>(&end_);
    if (mark < kKnown) break;
    add(mark - kKnown, host);
    if (taken % kHeapsPerPoll == 0) host.reserve(0);
  }
  return end_;
}

size_t Window::next_absent(size_t value) const {
  if (levels_.empty() || value >= levels_[0].size()) return value;
  const auto before = static_cast<uint32_t>(low_ - origin_);
  // The last value of the tree never occurs, so this finds one.
  size_t level = 0, index = value;
  while (levels_[level][index] > before) {
    if (++index % kFan) continue;
    index /= kFan;
    ++level;
  }
  while (level-- > 0) {
    for (index *= kFan; levels_[level][index] > before;) ++index;
  }
  return index;
}

void Window::restart(Word heap) {
  levels_.clear();
  origin_ = start_ = end_ = heap;
  missed_ = 0;
}

void Window::add(size_t value, Host& host) {
  if (levels_.empty() || value + 1 >= levels_[0].size()) widen(2 * value + 2, host);
  auto last = static_cast<uint32_t>(++end_ - origin_);
  for (std::vector<uint32_t>& level : levels_) {
    if (level[value] == last) break;
    level[value] = last;
    value /= kFan;
    const uint32_t* group = &level[value * kFan];
    for (size_t i = 0; i < kFan; ++i) last = std::min(last, group[i]);
  }
}

// The new entries are all 0, and so is every old one above them, since the last value is absent.
void Window::widen(size_t values, Host& host) {
  std::vector<size_t> sizes;
  for (size_t size = values; size > 1; size = sizes.back() / kFan) {
    sizes.push_back((size + kFan - 1) / kFan * kFan);
  }
  std::vector<std::vector<uint32_t>> wider(sizes.size());
  for (size_t level = 0; level < sizes.size(); ++level) {
    host.make_room(wider[level], sizes[level]);
    if (level < levels_.size()) wider[level].assign(levels_[level].begin(), levels_[level].end());
    wider[level].resize(sizes[level]);
  }
  levels_ = std::move(wider);
}

}  // namespace bouton
