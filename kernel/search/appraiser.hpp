// One state's value from the records of its options, or else the options that are not yet known.
#pragma once

#include <array>
#include <optional>

#include "search/compiled_rules.hpp"
#include "search/window.hpp"

namespace bouton {

// The value of an outcome is 0 for a loss and 1 for a win. Outcomes are for rules that never split.
enum class Goal { kGrundy, kOutcome, kMisereOutcome };

// The states first + k × step, for k from `from` to below `count`. A single one has no step.
struct Missing {
  const Word* first;
  const Word* step;
  Word from, count;
};

class Appraiser {
 public:
  enum class Result { kValued, kWaits, kSplits };

  Appraiser(size_t width, Goal goal) : width_(width), goal_(goal), member_(width) {}

  // It turns each progression in `records` to start at its smaller end.
  Result appraise(std::span<Word> records, const StateMemo& memo, Host& host);

  // After kValued.
  uint32_t value() const { return value_; }
  // After kWaits. They point into the records.
  std::vector<Missing>& missing() { return missing_; }

  // Words of records and members of progressions that have been looked at.
  uint64_t work() const { return work_; }
  // Words of records that came after a losing option, and were not needed.
  uint64_t spared() const { return spared_; }

 private:
  static constexpr size_t kWordBits = 64;

  template <size_t kWidth>
  Result grundy_value(std::span<Word> records, const StateMemo& memo, Host& host);
  template <size_t kWidth>
  Result outcome(std::span<Word> records, const StateMemo& memo, Host& host);

  template <size_t kWidth>
  Word* look_up(Word* record, const Word* end, const StateMemo& memo, uint32_t*& totals) const;
  template <size_t kWidth, class Visit>
  bool scan(Word* record, const StateMemo& memo, Host& host, Visit visit);
  template <size_t kWidth>
  void make_rising(Word* first, Word* step, Word count) const;

  bool has_last_loser(const Word* progression) const;
  void wait_for(const Missing& missing, Host& host);
  Result take_mex(Host& host);

  size_t width_;
  Goal goal_;
  uint32_t value_ = 0;
  std::vector<Missing> missing_;
  // A value is an option's if it has the present stamp. The size is a power of two above every
  // value so far, so that it holds their XORs too.
  std::vector<uint32_t> seen_ = std::vector<uint32_t>(kWordBits);
  uint32_t stamp_ = 0;
  std::vector<uint32_t> totals_;
  // A state's first long ranges of heaps each have a window, in their order.
  std::array<Window, 4> windows_;
  size_t ranges_ = 0;
  std::vector<const Window*> covering_;
  std::vector<Word> member_;
  std::optional<Word> last_loser_;
  uint64_t work_ = 0, spared_ = 0;
};

}  // namespace bouton
