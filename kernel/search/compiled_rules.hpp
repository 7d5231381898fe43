// The options of a state, from a function in native code.
#pragma once

#include <memory>
#include <optional>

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

  // The function's records, which last until the next call; nothing where it has no answer.
  std::optional<std::span<Word>> compiled(const Word* state, Host& host) {
    while (true) {
      const Word size = function_(state, out_.data(), Word(out_.size()), scratch_.get());
      if (size >= 0) return std::span(out_.data(), static_cast<std::size_t>(size));
      if (size != kNoRoom || !enlarge(host)) return std::nullopt;
    }
  }

  // The same, from the host where the function has no answer.
  std::optional<std::span<Word>> options(const Word* state, Host& host) {
    const auto records = compiled(state, host);
    return records ? records : from_host(state, host);
  }

 private:
  bool enlarge(Host& host);
  std::optional<std::span<Word>> from_host(const Word* state, Host& host);

  Function function_;
  std::size_t width_;
  std::unique_ptr<Word[]> scratch_;
  std::vector<Word> out_, asked_;
};

}  // namespace bouton
