#include "search/state_memo.hpp"

#include <new>

namespace bouton {
namespace {

constexpr size_t kFirstSlots = 64;
// A box this small is always taken. A larger one may have so many cells for each state, which
// is about what a state costs in the hash table.
constexpr double kFreeCells = 1 << 20, kCellsPerState = 12;
constexpr size_t kMovesPerPoll = 1 << 18;

}  // namespace

template <class Item>
StateMemo::Zeroed<Item> StateMemo::zeroed(size_t count) {
  // Unlike a vector's, these pages cost nothing until they are written.
  Zeroed<Item> items(static_cast<Item*>(std::calloc(count, sizeof(Item))));
  if (!items) throw std::bad_alloc();
  return items;
}

StateMemo::StateMemo(size_t width)
    : width_(width),
      box_{std::vector<uint64_t>(width), nullptr},
      table_{zeroed<Word>(kFirstSlots * (width + 1)), kFirstSlots},
      reach_(width) {}

void StateMemo::put_outside(const Word* state, Mark mark, Host& host) {
  Word* slot = table_.find(state, width_);
  if (!slot[0]) {
    if (8 * table_.taken >= 5 * table_.slots) {
      grow(host);
      return put(state, mark, host);
    }
    std::copy_n(state, width_, slot + 1);
    ++table_.taken;
    ++states_;
    if (*std::min_element(state, state + width_) >= 0) {
      ++boxable_;
      for (size_t i = 0; i < width_; ++i) reach_[i] = std::max(reach_[i], uint64_t(state[i]) + 1);
    }
  }
  slot[0] = Word{mark} + 1;
}

// The new storage is built aside, so that the host can stop the work at any time.
void StateMemo::grow(Host& host) {
  Box box = larger_box(host);
  HashTable table;
  table.slots = box.cells ? kFirstSlots : 2 * table_.slots;
  while (box.cells && table.slots < 2 * (table_.taken - boxable_)) table.slots *= 2;
  const size_t words = table.slots * (width_ + 1);
  if (words * sizeof(Word) >= Host::kLarge) host.reserve(words * sizeof(Word));
  table.words = zeroed<Word>(words);

  for (size_t index = 0; index < table_.slots; ++index) {
    if ((index + 1) % kMovesPerPoll == 0) host.reserve(0);
    const Word* slot = &table_.words[index * (width_ + 1)];
    if (!slot[0]) continue;
    if (const size_t place = box.cells ? box.place(slot + 1) : kOutside; place != kOutside) {
      box.cells[place] = static_cast<Mark>(slot[0] - 1);
    } else {
      std::copy_n(slot, width_ + 1, table.find(slot + 1, width_));
      ++table.taken;
    }
  }
  table_ = std::move(table);
  if (box.cells) {
    box_ = std::move(box);
    boxable_ = 0;
  }
}

// With the present box copied in; or with no cells, where the states are too sparse for one.
StateMemo::Box StateMemo::larger_box(Host& host) const {
  if (2 * boxable_ < table_.taken) return {};
  // An extent that grows gains a share of itself, so that the box is not copied too often.
  for (const uint64_t share : {1, 4}) {
    Box box{box_.extents, nullptr};
    double volume = 1;
    for (size_t i = 0; i < width_; ++i) {
      uint64_t& extent = box.extents[i];
      if (reach_[i] > extent) extent = std::max(reach_[i], extent + extent / share);
      volume *= static_cast<double>(extent);
    }
    if (volume > std::max(kFreeCells, kCellsPerState * static_cast<double>(states_))) continue;
    box.volume = static_cast<size_t>(volume);
    if (box.volume * sizeof(Mark) >= Host::kLarge) host.reserve(box.volume * sizeof(Mark));
    box.cells = zeroed<Mark>(box.volume);
    copy_box(box, host);
    return box;
  }
  return {};
}

void StateMemo::copy_box(Box& larger, Host& host) const {
  const size_t row = box_.extents.back();
  std::vector<Word> corner(width_);
  size_t until_poll = kMovesPerPoll;
  for (size_t start = 0; start < box_.volume; start += row) {
    Mark* target = &larger.cells[larger.place(corner.data())];
    for (size_t i = 0; i < row; ++i) {
      // Pages that hold no state stay unwritten.
      if (const Mark mark = box_.cells[start + i]) target[i] = mark;
      if (--until_poll) continue;
      until_poll = kMovesPerPoll;
      host.reserve(0);
    }
    for (size_t i = width_ - 1; i-- > 0 && uint64_t(++corner[i]) == box_.extents[i];) corner[i] = 0;
  }
}

}  // namespace bouton
