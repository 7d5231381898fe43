#include "search/search.hpp"

namespace bouton {
namespace {

// Higher on the stack, options are made a second time rather than kept.
constexpr size_t kMostKeptWords = 1 << 18;
// So many new lows below zero look like rules that forget to stop.
constexpr size_t kMostLows = 160;
constexpr uint64_t kMostStepsUnwatched = 64;

template <size_t kWidth>
void sort_falling(std::vector<Missing>& missing, size_t width) {
  std::sort(missing.begin(), missing.end(), [width](const Missing& left, const Missing& right) {
    size_t i = 0;
    while (i + 1 < (kWidth ? kWidth : width) && left.first[i] == right.first[i]) ++i;
    return left.first[i] > right.first[i];
  });
}

// States are too short to pay for the call to memcmp that std::equal makes.
bool is_same(const Word* left, const Word* right, size_t width) {
  return std::mismatch(left, left + width, right).first == left + width;
}

}  // namespace

Search::Search(CompiledRules rules, Goal goal, Host& host)
    : rules_(std::move(rules)),
      goal_(goal),
      host_(host),
      width_(rules_.width()),
      memo_(width_),
      appraiser_(width_, goal),
      state_(width_) {}

void Search::start(std::span<const Word> first, Word count) {
  require(first.size() == width_, "the state has another width than the rules");
  require(count > 0 && first.back() <= INT64_MAX - (count - 1), "the states must fit in 64 bits");
  abandon();
  std::fill(state_.begin(), state_.end(), 0);
  state_.back() = 1;
  push_pending({first.data(), state_.data(), 0, count});
}

void Search::abandon() {
  while (base_) {
    pop_frame();
    memo_.put(state_.data(), kUnknown, host_);
  }
  stack_.clear();
  climb_ = {};
  if (stack_.capacity() > kMostKeptWords) stack_.shrink_to_fit();
}

Search::Progress Search::run(const Deadline& deadline, uint64_t most_states) {
  const uint64_t before = entered_;
  for (uint64_t steps = 0, next_look = 1; !stack_.empty(); ++steps) {
    if (entered_ - before >= most_states) return Progress::kPaused;
    if (steps == next_look) {
      if (deadline.passed()) return Progress::kPaused;
      // The clock costs as much as a cheap state, and many steps in one slice show that they are.
      next_look += std::min(1 + steps / 8, kMostStepsUnwatched);
    }
    if (climb_.goes_on()) {
      climb();
    } else if (!(stack_.size() > base_ ? take_next() : resume())) {
      return Progress::kStuck;
    }
  }
  return Progress::kFinished;
}

bool Search::take_next() {
  pop_pending();
  const Mark mark = memo_.get(state_.data());
  if (mark == kUnknown) return enter();
  if (mark == kKnown && goal_ != Goal::kGrundy && base_) {
    pop_frame();
    finish(1);
  }
  return mark != kOnPath;
}

bool Search::enter() {
  ++entered_;
  if (keeps_descending() || !rules_.list(state_.data(), host_)) return false;
  const std::span<Word> records = rules_.records();
  const Appraiser::Result result = appraiser_.appraise(records, memo_, host_);
  if (result == Appraiser::Result::kValued) finish(appraiser_.value());
  if (result != Appraiser::Result::kWaits) return result == Appraiser::Result::kValued;

  const bool keep = goal_ == Goal::kGrundy && stack_.size() + records.size() < kMostKeptWords;
  push_frame(keep ? records : std::span<Word>());
  // The smallest goes on top: taking that first keeps the path short.
  std::vector<Missing>& missing = appraiser_.missing();
  if (width_ == 1) {
    sort_falling<1>(missing, width_);
  } else if (width_ == 2) {
    sort_falling<2>(missing, width_);
  } else {
    sort_falling<0>(missing, width_);
  }
  const Word* last = nullptr;
  for (const Missing& each : missing) {
    if (each.step || !last || !is_same(each.first, last, width_)) push_pending(each);
    last = each.step ? nullptr : each.first;
    if (width_ > 1) continue;
    climb_.note_move(state_[0], *each.first);
    if (each.step && each.count > 1)
      climb_.note_move(state_[0], stepped(*each.first, *each.step, 1));
  }
  if (width_ == 1) climb_.note_path(state_[0], depth_);
  return true;
}

// All the options of the top frame are known.
bool Search::resume() {
  std::span<Word> records = pop_frame();
  if (goal_ != Goal::kGrundy) {
    finish(0);  // a losing option would have ended the frame
    return true;
  }
  // With its frame gone, nothing else would take the state off the path if the host throws.
  memo_.put(state_.data(), kUnknown, host_);
  if (records.empty()) {
    if (!rules_.list(state_.data(), host_)) return false;
    records = rules_.records();
  }
  if (appraiser_.appraise(records, memo_, host_) != Appraiser::Result::kValued) return false;
  finish(appraiser_.value());
  return true;
}

// It gives up quietly at anything unusual, since play may never reach that heap.
void Search::climb() {
  const Word heap = climb_.take();
  if (memo_.get(&heap) != kUnknown) return;
  if (!rules_.list_compiled(&heap, host_) ||
      appraiser_.appraise(rules_.records(), memo_, host_) != Appraiser::Result::kValued) {
    return climb_.give_up();
  }
  ++entered_;
  memo_.put(&heap, kKnown + appraiser_.value(), host_);
  climb_.note_heap(!rules_.records().empty());
}

bool Search::keeps_descending() {
  const Word least = *std::min_element(state_.begin(), state_.end());
  if (least >= lowest_) return false;
  lowest_ = least;
  return ++lows_ > kMostLows;
}

void Search::finish(uint32_t value) {
  memo_.put(state_.data(), kKnown + value, host_);
  if (value == 0 && goal_ != Goal::kGrundy && base_) {
    pop_frame();
    finish(1);
  }
}

void Search::push_pending(const Missing& missing) {
  host_.make_room(stack_, stack_.size() + 2 * width_ + 1);
  for (size_t i = 0; missing.step && i < width_; ++i) stack_.push_back(missing.step[i]);
  for (size_t i = 0; i < width_; ++i) {
    stack_.push_back(stepped(missing.first[i], missing.step ? missing.step[i] : 0, missing.from));
  }
  stack_.push_back(missing.step ? missing.count - missing.from : 0);
}

void Search::pop_pending() {
  Word& left = stack_.back();
  Word* state = &left - width_;
  for (size_t i = 0; i < width_; ++i) state_[i] = state[i];
  if (left <= 1) return stack_.resize(stack_.size() - 1 - width_ * (left ? 2 : 1));
  const Word* step = state - width_;
  for (size_t i = 0; i < width_; ++i) state[i] = stepped(state[i], step[i], 1);
  --left;
}

void Search::push_frame(std::span<const Word> records) {
  host_.make_room(stack_, stack_.size() + records.size() + width_ + 2);
  memo_.put(state_.data(), kOnPath, host_);
  stack_.insert(stack_.end(), records.begin(), records.end());
  for (const Word number : state_) stack_.push_back(number);
  stack_.push_back(static_cast<Word>(records.size()));
  stack_.push_back(static_cast<Word>(base_));
  base_ = stack_.size();
  ++depth_;
}

// Returns the kept records.
std::span<Word> Search::pop_frame() {
  const Word* end = stack_.data() + base_;
  const Word *state = end - 2 - width_, *records = state - end[-2];
  for (size_t i = 0; i < width_; ++i) state_[i] = state[i];
  resumed_.assign(records, state);
  base_ = static_cast<size_t>(end[-1]);
  --depth_;
  stack_.resize(static_cast<size_t>(records - stack_.data()));
  return resumed_;
}

}  // namespace bouton
