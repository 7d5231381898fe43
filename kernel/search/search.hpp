// A memoised search over compiled rules, on an explicit stack, that runs in slices.
#pragma once

#include <optional>

#include "search/appraiser.hpp"
#include "search/climb.hpp"
#include "support/deadline.hpp"

namespace bouton {

class Search {
 public:
  // kStuck: a cycle, a descent into negative numbers, a state whose options cannot be had, or a
  // split where only outcomes are sought.
  enum class Progress { kFinished, kPaused, kStuck };

  Search(CompiledRules rules, Goal goal, Host& host);

  // Drops unfinished work, and asks for `count` states from `first` on, whose last number rises.
  void start(std::span<const Word> first, Word count);

  // It pauses at the deadline, or once it has entered so many more states. After kStuck or an
  // exception, only start() may follow.
  Progress run(const Deadline& deadline, uint64_t most_states);

  // Drops unfinished work, and frees its memory.
  void abandon();

  std::optional<uint32_t> value(const Word* state) const {
    const Mark mark = memo_.get(state);
    return mark >= kKnown ? std::optional(mark - kKnown) : std::nullopt;
  }

  CompiledRules& rules() { return rules_; }
  const Appraiser& appraiser() const { return appraiser_; }
  uint64_t entered() const { return entered_; }

 private:
  // Each of these works on state_, and returns false if the search is stuck.
  bool take_next();
  bool enter();
  bool resume();
  bool keeps_descending();

  void climb();
  void pop_pending();
  void push_pending(const Missing& missing);
  void push_frame(std::span<const Word> records);
  std::span<Word> pop_frame();
  void finish(uint32_t value);

  CompiledRules rules_;
  Goal goal_;
  Host& host_;
  size_t width_;
  StateMemo memo_;
  Appraiser appraiser_;
  std::vector<Word> state_, resumed_;

  // A state that waits has a frame: its records if they are kept, itself, the number of kept
  // words, and the base_ before. Above base_ come the options for which it waits: each a state and
  // 0, or a step, a state and the number of members left.
  std::vector<Word> stack_;
  size_t base_ = 0;
  Word depth_ = 0;
  Climb climb_;

  uint64_t entered_ = 0;
  Word lowest_ = 0;
  size_t lows_ = 0;
};

}  // namespace bouton
