// The options of a state, from a function in native code.
#pragma once

#include <memory>

#include "search/host.hpp"

namespace bouton {

// A record is a header h and words. For h >= 0 it is one option of h parts, each a state. For
// h < 0 it is a progression of -h options of one part: the first state, and then the step.
inline std::size_t record_size(Word header, std::size_t width) {
  return 1 + width * (header < 0 ? 2 : static_cast<std::size_t>(header));
}

class CompiledRules {
 public:
  // It writes records and returns their words, or else kNoAnswer or kNoRoom.
  using Function = Word (*)(const Word* state, Word* out, Word capacity, Word* scratch);
  static constexpr Word kNoAnswer = -1, kNoRoom = -2;

  CompiledRules(Function function, std::size_t width, std::size_t scratch_words);

  std::size_t width() const { return width_; }

  // Lists the options by the function. False where it has no answer.
  bool list_compiled(const Word* state, Host& host) {
    while (true) {
      const Word size = function_(state, out_.data(), Word(out_.size()), scratch_.get());
      if (size >= 0) {
        records_ = {out_.data(), static_cast<std::size_t>(size)};
        return true;
      }
      if (size != kNoRoom || !enlarge(host)) return false;
    }
  }

  // The same, but it asks the host where the function has no answer.
  bool list(const Word* state, Host& host) {
    return list_compiled(state, host) || list_by_host(state, host);
  }

  // Those of the last listing.
  std::span<Word> records() const { return records_; }

 private:
  bool enlarge(Host& host);
  bool list_by_host(const Word* state, Host& host);

  Function function_;
  std::size_t width_;
  std::unique_ptr<Word[]> scratch_;
  std::vector<Word> out_, asked_;
  std::span<Word> records_;
};

}  // namespace bouton
