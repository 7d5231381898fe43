#include "tables/symbol_index.hpp"

#include <algorithm>

namespace bouton {

bool SymbolIndex::catch_up(Values& values) {
  const size_t begin = counted_, end = std::min(values.size(), begin + (1 << 22));
  values.visit([&](const auto* g) {
    largest_value_ = std::max(largest_value_, largest_of(g + begin, g + end));
    while (symbol_of(largest_value_, 1) >= entries_.size()) entries_.resize(2 * entries_.size());

    Entry* const entries = entries_.data();
    for (size_t heap = begin, stop = end; heap < stop; ++heap) {
      Entry& entry = entries[symbol_of(g[heap], heap)];
      entry.last = heap;
      if (entry.count++ < kListed) entry.heaps.push_back(entry.last);
    }
  });
  counted_ = end;
  return end == values.size();
}

}  // namespace bouton
