#include "search/appraiser.hpp"

#include <bit>
#include <utility>

namespace bouton {
namespace {

// A shorter range is quicker to scan.
constexpr Word kLeastWindow = 64;
constexpr uint64_t kWorkPerPoll = 1 << 22;

}  // namespace

Appraiser::Result Appraiser::appraise(std::span<Word> records, const StateMemo& memo, Host& host) {
  missing_.clear();
  covering_.clear();
  ranges_ = 0;
  work_ += records.size();
  const auto of_width = [&]<size_t kWidth>() {
    return goal_ == Goal::kGrundy ? grundy_value<kWidth>(records, memo, host)
                                  : outcome<kWidth>(records, memo, host);
  };
  if (width_ == 1) return of_width.operator()<1>();
  if (width_ == 2) return of_width.operator()<2>();
  if (width_ == 3) return of_width.operator()<3>();
  return of_width.operator()<0>();
}

template <size_t kWidth>
Appraiser::Result Appraiser::grundy_value(std::span<Word> records, const StateMemo& memo,
                                          Host& host) {
  if (++stamp_ == 0) {
    std::fill(seen_.begin(), seen_.end(), 0);
    stamp_ = 1;
  }
  const size_t width = kWidth ? kWidth : width_;
  const auto see = [seen = seen_.data(), stamp = stamp_](uint32_t value) {
    seen[value] = stamp;
    return false;
  };
  host.make_room(totals_, records.size());
  if (totals_.size() < records.size()) totals_.resize(records.size());
  uint32_t* last = totals_.data();
  bool has_progression = false;
  for (Word *record = records.data(), *end = record + records.size(); record != end;) {
    record = look_up<kWidth>(record, end, memo, last);
    if (record == end) break;
    has_progression |= *record < 0;
    if (*record < 0) scan<kWidth>(record, memo, host, see);
    for (Word part = 0; part < *record; ++part) {
      const Word* state = record + 1 + static_cast<size_t>(part) * width;
      if (memo.get<kWidth>(state) < kKnown) wait_for({state, nullptr, 0, 1}, host);
    }
    record += record_size(*record, width);
  }
  if (!missing_.empty()) return Result::kWaits;

  const uint32_t* total = totals_.data();
  if (seen_.size() == kWordBits && !has_progression) {
    uint64_t bits = 0;
    for (; total != last; ++total) bits |= uint64_t{1} << *total;
    value_ = static_cast<uint32_t>(std::countr_one(bits));
    if (value_ < kWordBits) return Result::kValued;
    total = totals_.data();
  }
  // Some processors hold back each load until the addresses of earlier stores are known.
  for (; last - total >= 4; total += 4) {
    const uint32_t four[] = {total[0], total[1], total[2], total[3]};
    for (const uint32_t value : four) see(value);
  }
  for (; total != last; ++total) see(*total);
  return take_mex(host);
}

// Appends the values of options to `totals`, and returns the first record that is a progression
// or has an unknown part. It calls nothing, so that the memo's fields stay in registers.
template <size_t kWidth>
Word* Appraiser::look_up(Word* record, const Word* end, const StateMemo& memo,
                         uint32_t*& totals) const {
  const size_t width = kWidth ? kWidth : width_;
  uint32_t* next = totals;
  for (bool known = true; record != end && known;) {
    for (Mark mark; record != end && *record == 1; record += 1 + width) {
      if ((mark = memo.get<kWidth>(record + 1)) < kKnown) break;
      *next++ = mark - kKnown;
    }
    for (; record != end && *record == 2; record += 1 + 2 * width) {
      const Mark left = memo.get<kWidth>(record + 1), right = memo.get<kWidth>(record + 1 + width);
      if (left < kKnown || right < kKnown) break;
      *next++ = (left - kKnown) ^ (right - kKnown);
    }
    if (record == end || *record < 0) break;
    uint32_t total = 0;
    Word* part = record + 1;
    for (Word parts = *record; parts > 0; --parts, part += width) {
      const Mark mark = memo.get<kWidth>(part);
      known &= mark >= kKnown;
      total ^= mark - kKnown;
    }
    if (known) {
      *next++ = total;
      record = part;
    }
  }
  totals = next;
  return record;
}

template <size_t kWidth>
Appraiser::Result Appraiser::outcome(std::span<Word> records, const StateMemo& memo, Host& host) {
  const size_t width = kWidth ? kWidth : width_;
  const bool misere = goal_ == Goal::kMisereOutcome;
  for (Word *record = records.data(), *end = record + records.size(); record != end;) {
    bool loses = false;
    if (*record == 1) {
      const Mark mark = memo.get<kWidth>(record + 1);
      if (mark < kKnown) wait_for({record + 1, nullptr, 0, 1}, host);
      loses = mark == kKnown;
    } else if (*record < 0) {
      loses = (kWidth == 1 && has_last_loser(record)) ||
              scan<kWidth>(record, memo, host, [](uint32_t value) { return value == 0; }) ||
              (!covering_.empty() && covering_.back()->next_absent(0) > 0);
    } else if (*record == 0) {
      loses = !misere;
    } else {
      return Result::kSplits;
    }
    record += record_size(*record, width);
    if (loses) {
      spared_ += static_cast<uint64_t>(end - record);
      value_ = 1;
      return Result::kValued;
    }
  }
  value_ = misere && records.empty();
  return missing_.empty() ? Result::kValued : Result::kWaits;
}

// Visits the values of a progression that no window covers, until `visit` returns true, as this
// then does. From the first unknown member on, they all count as missing.
template <size_t kWidth, class Visit>
bool Appraiser::scan(Word* record, const StateMemo& memo, Host& host, Visit visit) {
  const size_t width = kWidth ? kWidth : width_;
  Word *first = record + 1, *step = first + width;
  const bool moves = std::any_of(step, step + width, [](Word by) { return by != 0; });
  const Word count = moves ? -*record : 1;
  make_rising<kWidth>(first, step, count);
  const auto member = [&](Word index) {
    for (size_t i = 0; i < width; ++i) member_[i] = stepped(first[i], step[i], index);
    return member_.data();
  };

  Word index = 0;
  if (kWidth == 1 && *step == 1 && count >= kLeastWindow && ranges_ < windows_.size() &&
      *first >= 0 && *first <= INT64_MAX - count) {
    Window& window = windows_[ranges_++];
    index = window.cover(*first, *first + count, memo, host) - *first;
    if (index > 0) covering_.push_back(&window);
    if (index == count) return false;
  }

  const Word start = index;
  Mark mark = kKnown;
  size_t place = memo.place<kWidth>(member(index));
  // A box is convex, so it holds all the members if it holds both ends.
  if (place != StateMemo::kOutside &&
      memo.place<kWidth>(member(count - 1)) != StateMemo::kOutside) {
    const size_t stride = index + 1 < count ? memo.place<kWidth>(member(index + 1)) - place : 0;
    for (const Mark* cells = memo.cells(); index < count; ++index, place += stride) {
      if ((mark = cells[place]) < kKnown || visit(mark - kKnown)) break;
    }
  } else {
    for (; index < count; ++index) {
      if ((mark = memo.get<kWidth>(member(index))) < kKnown || visit(mark - kKnown)) break;
    }
  }
  const uint64_t before = std::exchange(work_, work_ + static_cast<uint64_t>(index - start));
  if (before / kWorkPerPoll != work_ / kWorkPerPoll) host.reserve(0);
  if (mark < kKnown) wait_for({first, step, index, count}, host);
  if (index == count || mark < kKnown) return false;
  last_loser_ = *member(index);
  return true;
}

// Neighbouring heaps mostly win by a move to the same loser, in whatever order they are asked.
bool Appraiser::has_last_loser(const Word* progression) const {
  const Word count = -progression[0], first = progression[1], step = progression[2];
  if (!last_loser_ || (step != 1 && step != -1)) return false;
  const Word last = stepped(first, step, count - 1);
  return std::min(first, last) <= *last_loser_ && *last_loser_ <= std::max(first, last);
}

template <size_t kWidth>
void Appraiser::make_rising(Word* first, Word* step, Word count) const {
  const size_t width = kWidth ? kWidth : width_;
  const Word* leading = std::find_if(step, step + width, [](Word by) { return by != 0; });
  if (leading == step + width || *leading > 0) return;
  for (size_t i = 0; i < width; ++i) {
    first[i] = stepped(first[i], step[i], count - 1);
    step[i] = stepped(0, step[i], -1);
  }
}

void Appraiser::wait_for(const Missing& missing, Host& host) {
  host.make_room(missing_, missing_.size() + 1);
  missing_.push_back(missing);
}

Appraiser::Result Appraiser::take_mex(Host& host) {
  size_t least = 0, tried;
  do {
    while (least < seen_.size() && seen_[least] == stamp_) ++least;
    tried = least;
    for (const Window* window : covering_) least = window->next_absent(least);
    ++work_;
  } while (least != tried);
  if (least == seen_.size()) {
    if (least > INT32_MAX) throw std::overflow_error("a Grundy value does not fit in 31 bits");
    host.make_room(seen_, 2 * least);
    seen_.resize(2 * least);
  }
  value_ = static_cast<uint32_t>(least);
  return Result::kValued;
}

}  // namespace bouton
