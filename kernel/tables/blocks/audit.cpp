#include "tables/blocks/audit.hpp"

#include "tables/costs.hpp"

namespace bouton {

void Audit::prepare(size_t first, const std::function<void()>& fill, ThreadPool& pool) {
  start_ = block_start(first);
  pool.run(1 + states_.size() / kSymbolsPerTask, cost_, [&](size_t task) {
    if (task == 0) return fill();
    for (SymbolState& each :
         std::span(states_).subspan((task - 1) * kSymbolsPerTask, kSymbolsPerTask)) {
      each.by_distant = {};
      each.distant.mark(each.by_distant, bitmaps_, start_, instructions_);
    }
  });
}

size_t Audit::first_failure(Values& values, size_t first, size_t end, const SparseSpace& space,
                            ThreadPool& pool) {
  failure_ = end;
  const Symbol needed =
      values.visit([&](const auto* g) { return symbol_of(largest_of(g + first, g + end), 0); });
  find_needs(needed);
  pool.run((needed + kSymbolsPerTask - 1) / kSymbolsPerTask, cost_, [&](size_t task) {
    for (Symbol i = 0; i < kSymbolsPerTask; ++i) {
      const auto symbol = static_cast<Symbol>(task * kSymbolsPerTask + i);
      states_[symbol].cost = states_[symbol].miss_cost = 0;
      if (symbol >= needed || !space.is_rare(symbol)) continue;
      values.visit([&](const auto* g) { settle(g, symbol); });
    }
  });
  cost_ = miss_cost_ = 0;
  for (Symbol symbol = 0; symbol < needed; ++symbol) {
    cost_ += states_[symbol].cost;
    miss_cost_ += states_[symbol].miss_cost;
  }
  return std::max<size_t>(failure_, first);
}

// Settles each symbol for the heaps whose value is no greater.
void Audit::find_needs(Symbol needed) {
  const size_t tasks = (needed + kSymbolsPerTask - 1) / kSymbolsPerTask;
  states_.resize(std::max(states_.size(), tasks * kSymbolsPerTask));
  const uint8_t* const cursor = bitmaps_.cursor(start_);
  for (Symbol parity = 0; parity < 2; ++parity) {
    Strip greater{};
    for (Symbol symbol = needed + parity; symbol >= 2; symbol -= 2) {
      merge_bytes(greater, cursor + symbol * bitmaps_.row_bytes());
      Strip& settled = states_[symbol - 2].settled;
      for (size_t w = 0; w < Strip::kWords; ++w) settled.words[w] = ~greater.words[w];
    }
  }
}

template <class Value>
void Audit::settle(const Value* g, Symbol symbol) {
  auto& [settled, by_distant, close, distant, cost, miss_cost] = states_[symbol];
  merge_shifted(settled, by_distant, 0);
  close.mark(settled, bitmaps_, start_, instructions_);
  cost = close.size() + distant.size();
  for (size_t w = 0; w < Strip::kWords; ++w) {
    while (settled.words[w] != UINT64_MAX) {
      const size_t bit = std::countr_one(settled.words[w]);
      const size_t heap = start_ + 2 * (64 * w + bit) + (symbol & 1);
      size_t failure = failure_, scan = 0;
      if (heap >= failure) return;
      settled.words[w] |= uint64_t{1} << bit;
      if (symbol / 2 == 0 && rules_.can_empty(heap)) continue;
      const auto option = find_option(g, heap, static_cast<Value>(symbol / 2), scan);
      cost += scan;
      if (!option) {
        while (heap < failure && !failure_.compare_exchange_weak(failure, heap)) continue;
        return;
      }
      const size_t distance = option->take + option->small;
      Witnesses& witnesses = distance < kBlock ? close : distant;
      witnesses.charge_scan(scan);
      if (!witnesses.wants_more()) continue;
      if (distance >= bitmaps_.reach()) miss_cost += scan;
      // Below half of every heap to come, a part is never paired with itself.
      if (distance >= std::min(bitmaps_.reach(), start_ / 2)) continue;
      const Read read = read_for(symbol, symbol_of(g[heap - distance], heap - distance), distance);
      witnesses.add(read);
      Strip loaded{};
      merge_bytes(loaded, bitmaps_.cursor(start_) + read.offset(bitmaps_.row_bytes()));
      merge_shifted(settled, loaded, read.shift());
    }
  }
}

template <class Value>
std::optional<Audit::Option> Audit::find_option(const Value* g, size_t heap, Value value,
                                                size_t& cost) const {
  cost += scan_cost(0);
  for (const uint64_t take : takes_below(rules_.shrinking, heap)) {
    if (g[heap - take] == value) return Option{static_cast<size_t>(take), 0};
  }
  // The takes go on side by side, since the value may be quick to find by one and not by another.
  for (size_t done = 0, step = 4096; done < heap / 2; done += step, step *= 2) {
    for (const uint64_t take : takes_below(rules_.splitting, heap)) {
      const size_t total = heap - static_cast<size_t>(take), all = rules_.split_count(total);
      if (all <= done) continue;
      const size_t count = std::min(step, all - done);
      const size_t index = instructions_.find_split(g + 1 + done, g + total - done, count, value);
      cost += index * sizeof(Value) / kBytesScannedPerRead;
      if (index < count) return Option{static_cast<size_t>(take), 1 + done + index};
    }
  }
  return std::nullopt;
}

}  // namespace bouton
