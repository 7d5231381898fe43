#include "misere/candidate.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

namespace bouton {
namespace {

bool has(const uint64_t* bits, size_t z) { return bits[z / 64] >> z % 64 & 1; }
void put(uint64_t* bits, size_t z) { bits[z / 64] |= uint64_t{1} << z % 64; }

void check_parts(const HeapOptions& options, size_t heap) {
  for (const Heaps& parts : options.listed) {
    for (const uint32_t part : parts) require(part < heap, "a part must be a smaller heap");
  }
  for (const auto [small, large, count] : options.splits) {
    require(0 < count && size_t{small} + count <= size_t{large} + 1 && large < heap,
            "a split must leave smaller heaps");
  }
}

}  // namespace

Candidate::Candidate(Monoid monoid, std::shared_ptr<std::vector<HeapOptions>> options)
    : monoid_(std::move(monoid)),
      options_(std::move(options)),
      words_((monoid_.order() + 63) / 64),
      losing_beside_(monoid_.order() * words_),
      tried_(losing_beside_.size()),
      proved_(monoid_.values.empty()) {
  for (size_t x = 0; x < monoid_.order(); ++x) {
    for (size_t z = 0; z < monoid_.order(); ++z) {
      if (monoid_.loses[monoid_.row(x)[z]]) put(&losing_beside_[x * words_], z);
    }
  }
}

bool Candidate::add_heap(HeapOptions options, StepMeter& meter) {
  const auto heap = static_cast<uint32_t>(monoid_.values.size());
  require(proved_, "only a proved candidate takes more heaps");
  check_parts(options, heap);
  if (heap == options_->size()) options_->push_back(std::move(options));
  const auto accept = [&](size_t value) {
    monoid_.values.push_back(static_cast<Element>(value));
    return true;
  };
  if ((*options_)[heap].empty()) return accept(0);

  const Bits winning = winning_contexts(heap, meter);
  std::vector<Element> admissible;
  meter.spend(monoid_.order());
  for (size_t value = 0; value < monoid_.order(); ++value) {
    if (p_check(value, winning) || !(monoid_.loses[value] || has(winning.data(), 0))) continue;
    if (is_covered(value, winning)) return accept(value);
    admissible.push_back(static_cast<Element>(value));
  }
  for (const Element value : admissible) {
    Bits before = tried_;
    const size_t active = active_.size();
    const auto undo = [&] {
      tried_.swap(before);
      active_.resize(active);
    };
    try {
      meter.spend(tried_.size());
      if (!n_check(heap, value, open_for(value, winning), meter)) return accept(value);
    } catch (...) {
      undo();
      throw;
    }
    undo();
  }
  return false;
}

std::optional<Candidate> Candidate::regrown(const std::vector<FreshHeap>& fresh, const Heaps& wrong,
                                            size_t most_order, StepMeter& meter) const {
  require(most_order <= UINT16_MAX, "the order must fit in 16 bits");
  const size_t known = monoid_.values.size();
  for (const auto [heap, index, period] : fresh) {
    require(heap <= known && heap < options_->size() && !(*options_)[heap].empty(),
            "a fresh heap must have been added, and have a move");
    require(index + period > 1 && period > 0 && std::max(index, period) < UINT16_MAX,
            "no such cycle");
  }
  for (const uint32_t heap : wrong) require(heap < known, "a wrong position must have known heaps");
  auto monoid = finer_monoid(monoid_, *options_, fresh, wrong, most_order, meter);
  if (!monoid) return std::nullopt;
  return Candidate(std::move(*monoid), options_);
}

std::optional<Heaps> Candidate::least_failure(StepMeter& meter) {
  proved_ = false;
  std::fill(tried_.begin(), tried_.end(), 0);
  active_.clear();
  std::optional<Heaps> least;
  const auto note = [&](const std::optional<Heaps>& failure) {
    if (failure && (!least || *failure < *least)) least = failure;
  };
  for (uint32_t heap = 0; heap < monoid_.values.size(); ++heap) {
    if (least && least->front() < heap) break;
    if ((*options_)[heap].empty()) continue;
    const Element value = monoid_.values[heap];
    const Bits winning = winning_contexts(heap, meter);
    if (const auto z = p_check(value, winning)) {
      Heaps position = monoid_.least_position(*z);
      position.insert(std::lower_bound(position.rbegin(), position.rend(), heap).base(), heap);
      note(position);
    }
    if (!is_covered(value, winning)) note(n_check(heap, value, open_for(value, winning), meter));
  }
  proved_ = !least;
  return least;
}

// The z beside which the heap has a move to a claimed loss.
Candidate::Bits Candidate::winning_contexts(uint32_t heap, StepMeter& meter) const {
  std::vector<uint8_t> reached(monoid_.order());
  const auto times = [table = monoid_.table.data(), order = monoid_.order()](Element x, Element y) {
    return table[x * order + y];
  };
  const auto reach = [flags = reached.data()](Element x) { flags[x] = true; };
  meter.spend((*options_)[heap].for_each(monoid_.values, times, reach) + reached.size());
  Bits winning(words_);
  for (size_t x = 0; x < reached.size(); ++x) {
    if (!reached[x]) continue;
    for (size_t w = 0; w < words_; ++w) winning[w] |= losing_beside_[x * words_ + w];
  }
  return winning;
}

// The P-check of one heap. Returns the first z beside which it fails.
std::optional<size_t> Candidate::p_check(size_t value, const Bits& winning) const {
  for (size_t w = 0; w < words_; ++w) {
    const uint64_t both = losing_beside_[value * words_ + w] & winning[w];
    if (both) return 64 * w + std::countr_zero(both);
  }
  return std::nullopt;
}

Candidate::Bits Candidate::open_for(size_t value, const Bits& winning) const {
  Bits open(words_);
  for (size_t w = 0; w < words_; ++w) open[w] = ~(losing_beside_[value * words_ + w] | winning[w]);
  open.back() &= UINT64_MAX >> (64 * words_ - monoid_.order());
  return open;
}

// If so, a lesser position can stand in for the heap in any failure (the mex interpolation).
bool Candidate::is_covered(size_t value, const Bits& winning) const {
  const Bits open = open_for(value, winning);
  for (size_t w = 0; w < words_; ++w) {
    if (open[w] & ~tried_[value * words_ + w]) return false;
  }
  return true;
}

// The N-check of the positions whose largest heap is `heap`, in order. Returns the first to fail.
std::optional<Heaps> Candidate::n_check(uint32_t heap, Element value, Bits open, StepMeter& meter) {
  const size_t order = monoid_.order();
  Active& newest = active_.emplace_back(Active{heap, value, std::move(open), {}, {}});
  newest.starts.resize(order + 1);
  newest.factors.resize(order);
  for (size_t z = 0; z < order; ++z) ++newest.starts[monoid_.row(value)[z]];
  std::partial_sum(newest.starts.begin(), newest.starts.end(), newest.starts.begin());
  for (size_t z = 0; z < order; ++z) {
    newest.factors[--newest.starts[monoid_.row(value)[z]]] = static_cast<Element>(z);
  }

  // A position, whose newly open elements are the end of `opened` from `first` on.
  struct Node {
    Element value;
    size_t last_added, next_added, first;
  };
  std::vector<Element> opened;
  uint64_t* tried = &tried_[value * words_];
  const auto open_up = [&](Element z) {
    if (has(tried, z)) return;
    put(tried, z);
    opened.push_back(z);
  };
  for (size_t z = 0; z < order; ++z) {
    if (has(newest.open.data(), z)) open_up(static_cast<Element>(z));
  }
  std::vector<Node> path = {{value, active_.size() - 1, 0, 0}};
  while (!has(tried, 0)) {
    while (path.back().next_added > path.back().last_added) {
      opened.resize(path.back().first);
      path.pop_back();
      if (path.empty()) return std::nullopt;
    }
    const size_t added = path.back().next_added++, first = path.back().first, end = opened.size();
    const Active& extra = active_[added];
    const Element* const row = monoid_.row(path.back().value);
    tried = &tried_[row[extra.value] * words_];
    for (size_t i = first; i < end; ++i) {
      for (size_t f = extra.starts[opened[i]], stop = extra.starts[opened[i] + 1]; f < stop; ++f) {
        if (has(extra.open.data(), row[extra.factors[f]])) open_up(extra.factors[f]);
      }
    }
    meter.spend(2 * (end - first) + 4);
    if (opened.size() > end) path.push_back({row[extra.value], added, 0, end});
  }
  Heaps failure;
  for (const Node& node : path) failure.push_back(active_[node.last_added].heap);
  return failure;
}

}  // namespace bouton
