#pragma once

#include <array>
#include <optional>
#include <utility>
#include <vector>

#include "support/deadline.hpp"
#include "support/values.hpp"

namespace bouton {

// Finds the least shift at which the last `window` values, or their differences, occurred before.
//
// Read backwards, this is a search of a text for its own prefix. After a partial match the shift
// may grow by the least period of the part that matched. Only periods that fit three times need
// remembering, and a text has logarithmically many of those (Galil and Seiferas' idea).
class RepeatSearch {
 public:
  RepeatSearch(ValueSpan values, size_t window, bool steps);

  // Says whether the search has finished. From then on it no longer reads the values.
  bool run(const Deadline& deadline);

  // The least index from which the repeat holds to the end, and the shift.
  std::optional<std::pair<size_t, size_t>> result() const { return result_; }

 private:
  // The text's first `extent` items have this period, at least three times over.
  struct Cube {
    size_t period, extent;
  };

  template <class Text>
  void search_a_while(const Text& text);
  template <class Text>
  size_t skip_hopeless_shifts(const Text& text, size_t limit);
  void shift_after_mismatch();

  ValueSpan values_;
  bool steps_;
  size_t length_ = 0, window_ = 0;  // in items of the text: values or differences
  size_t shift_ = 1, matched_ = 0;
  std::vector<Cube> cubes_;
  std::array<size_t, 6> probes_{};  // depths of recent mismatches, where the next are likely too
  size_t oldest_probe_ = 0;
  bool finished_ = false;
  std::optional<std::pair<size_t, size_t>> result_;
};

}  // namespace bouton
