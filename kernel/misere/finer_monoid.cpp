#include "misere/finer_monoid.hpp"

#include <algorithm>
#include <compare>
#include <unordered_map>

namespace bouton {
namespace {

constexpr uint32_t kUnseen = UINT32_MAX;
constexpr size_t kMostPowers = 4096, kProductPerOrder = 256;

// An element of the old monoid, and the exponents of the fresh generators in mixed radix.
struct Pair {
  Element old = 0;
  uint16_t powers = 0;

  auto operator<=>(const Pair&) const = default;
};

class Product {
 public:
  Product(const Monoid& monoid, const std::vector<FreshHeap>& fresh, size_t powers)
      : monoid_(monoid), fresh_(fresh), rows_(powers) {}

  size_t size() const { return monoid_.order() * rows_.size(); }
  size_t index(Pair x) const { return x.powers * monoid_.order() + x.old; }

  // Few elements are ever a right factor, so their rows are made on demand.
  Pair operator()(Pair left, Pair right) {
    std::vector<uint16_t>& row = rows_[right.powers];
    while (row.size() < rows_.size()) row.push_back(add(row.size(), right.powers));
    return {monoid_.row(right.old)[left.old], row[left.powers]};
  }

 private:
  uint16_t add(size_t left, size_t right) const {
    size_t sum = 0, unit = 1;
    for (const auto [heap, index, period] : fresh_) {
      const size_t radix = index + period, exponent = left / unit % radix + right / unit % radix;
      sum += unit * (exponent < index ? exponent : index + (exponent - index) % period);
      unit *= radix;
    }
    return static_cast<uint16_t>(sum);
  }

  const Monoid& monoid_;
  const std::vector<FreshHeap>& fresh_;
  std::vector<std::vector<uint16_t>> rows_;
};

// The elements that positions have, in the order of their least positions. An element loses if its
// least position has moves, and none to an element that loses; those all come earlier.
struct Marked {
  struct Generator {
    uint32_t heap;
    Pair value;
    std::vector<Pair> options;
  };
  struct Entry {
    Pair value;
    uint32_t rest, generator;
    bool loses;
  };

  Product& times;
  std::vector<uint32_t> numbers = std::vector<uint32_t>(times.size(), kUnseen);
  std::vector<Entry> entries = {};
  std::vector<Generator> generators = {};

  uint32_t number(Pair x) const { return numbers[times.index(x)]; }

  void add(Entry entry) {
    numbers[times.index(entry.value)] = static_cast<uint32_t>(entries.size());
    entries.push_back(entry);
  }

  bool has_winning_move(uint32_t rest, uint32_t generator, StepMeter& meter) {
    // Takes out each generator in turn; `after` is the product of those taken out so far.
    for (Pair after;; generator = entries[rest].generator, rest = entries[rest].rest) {
      if (rest == 0 || entries[rest].generator != generator) {
        const Pair others = times(entries[rest].value, after);
        meter.spend(generators[generator].options.size());
        for (const Pair option : generators[generator].options) {
          if (entries[number(times(others, option))].loses) return true;
        }
      }
      if (rest == 0) return false;
      after = times(after, generators[generator].value);
    }
  }

  // Lists the least positions whose largest heap is the newest generator.
  void list_positions(StepMeter& meter) {
    const auto newest = static_cast<uint32_t>(generators.size() - 1);
    for (std::vector<std::pair<uint32_t, uint32_t>> path = {{0, newest}}; !path.empty();) {
      const uint32_t rest = path.back().first, generator = path.back().second++;
      if (generator > (rest == 0 ? newest : entries[rest].generator)) {
        path.pop_back();
        continue;
      }
      meter.spend(1);
      const Pair value = times(entries[rest].value, generators[generator].value);
      if (number(value) != kUnseen) continue;
      add({value, rest, generator, !has_winning_move(rest, generator, meter)});
      path.emplace_back(number(value), 0);
    }
  }
};

// The coarsest classes that keep winners from losers and that each of `steps` respects. Empty if
// there are more than `most`.
std::vector<uint32_t> refine(const Marked& marked, const std::vector<std::vector<uint32_t>>& steps,
                             size_t most, StepMeter& meter) {
  std::vector<uint32_t> classes, finer(marked.entries.size()), usual;
  for (const auto& entry : marked.entries) classes.push_back(entry.loses);
  size_t count = 2;
  for (size_t g = 0, unchanged = 0; unchanged < steps.size(); g = (g + 1) % steps.size()) {
    usual.assign(count, kUnseen);
    std::unordered_map<uint64_t, uint32_t> others;
    for (size_t x = 0; x < classes.size(); ++x) {
      const uint32_t own = classes[x], target = classes[steps[g][x]];
      if (usual[own] == kUnseen) usual[own] = target;
      const auto next = static_cast<uint32_t>(count + others.size());
      finer[x] = usual[own] == target
                     ? own
                     : others.try_emplace(uint64_t{own} << 32 | target, next).first->second;
    }
    classes.swap(finer);
    count += others.size();
    unchanged = others.empty() ? unchanged + 1 : 0;
    meter.spend(classes.size());
    if (count > most) return {};
  }
  return classes;
}

std::optional<Monoid> reduce(Marked& marked, const std::vector<Pair>& values, size_t most_order,
                             StepMeter& meter) {
  std::vector<std::vector<uint32_t>> steps;
  for (const auto& generator : marked.generators) {
    auto& step = steps.emplace_back();
    for (const auto& entry : marked.entries) {
      step.push_back(marked.number(marked.times(entry.value, generator.value)));
    }
    meter.spend(step.size());
  }
  const std::vector<uint32_t> classes = refine(marked, steps, most_order, meter);
  if (classes.empty()) return std::nullopt;

  std::vector<uint32_t> numbers(most_order + 2, kUnseen), firsts;
  for (uint32_t x = 0; x < classes.size(); ++x) {
    if (numbers[classes[x]] != kUnseen) continue;
    numbers[classes[x]] = static_cast<uint32_t>(firsts.size());
    firsts.push_back(x);
  }
  const auto element = [&](uint32_t x) { return static_cast<Element>(numbers[classes[x]]); };
  const size_t order = firsts.size();
  Monoid monoid;
  monoid.table.resize(order * order);
  for (size_t y = 0; y < order; ++y) monoid.table[y] = static_cast<Element>(y);
  for (size_t x = 1; x < order; ++x) {
    const Marked::Entry& entry = marked.entries[firsts[x]];
    monoid.loses.push_back(entry.loses);
    monoid.origins.push_back({element(entry.rest), marked.generators[entry.generator].heap});
    const Element* const rest = &monoid.table[element(entry.rest) * order];
    for (size_t y = 0; y < order; ++y) {
      monoid.table[x * order + y] = element(steps[entry.generator][firsts[rest[y]]]);
    }
    meter.spend(order);
  }
  for (const Pair value : values) monoid.values.push_back(element(marked.number(value)));
  return monoid;
}

}  // namespace

std::optional<Monoid> finer_monoid(const Monoid& monoid, const std::vector<HeapOptions>& options,
                                   const std::vector<FreshHeap>& fresh, const Heaps& wrong,
                                   size_t most_order, StepMeter& meter) {
  std::vector<Pair> values;
  for (const Element value : monoid.values) values.push_back({value, 0});
  size_t powers = 1;
  for (const auto [heap, index, period] : fresh) {
    values.resize(std::max<size_t>(values.size(), heap + 1));
    values[heap] = {0, static_cast<uint16_t>(powers)};
    powers *= index + period;
    if (powers > kMostPowers || powers * monoid.order() > kProductPerOrder * most_order) return {};
  }

  Product times(monoid, fresh, powers);
  Marked marked{times};
  marked.add({{}, 0, 0, false});
  meter.spend(times.size() / 8 + values.size());
  for (uint32_t heap = 0; heap < values.size(); ++heap) {
    if (marked.number(values[heap]) != kUnseen) continue;
    std::vector<Pair> reached;
    meter.spend(
        options[heap].for_each(values, std::ref(times), [&](Pair x) { reached.push_back(x); }));
    std::sort(reached.begin(), reached.end());
    reached.erase(std::unique(reached.begin(), reached.end()), reached.end());
    marked.generators.push_back({heap, values[heap], std::move(reached)});
    marked.list_positions(meter);
  }

  Pair value;
  for (const uint32_t heap : wrong) value = times(value, values[heap]);
  const bool loses = marked.entries[marked.number(value)].loses;
  if (!wrong.empty() && loses == monoid.loses[monoid.value_of(wrong)]) return {};
  return reduce(marked, values, most_order, meter);
}

}  // namespace bouton
