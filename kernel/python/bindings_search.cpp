// The search over compiled rules in the module bouton._kernel.
#include <nanobind/nanobind.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include "search/search.hpp"

namespace nb = nanobind;
using namespace nb::literals;

namespace bouton {
namespace {

Goal goal_named(std::string_view name) {
  if (name == "grundy") return Goal::kGrundy;
  if (name == "outcome") return Goal::kOutcome;
  require(name == "misere", "goal must be grundy, outcome or misere");
  return Goal::kMisereOutcome;
}

// The Python host is held only for the length of a call, so no cycle of references can arise.
class BoundSearch : Host {
 public:
  BoundSearch(std::uintptr_t address, size_t width, size_t scratch_words, std::string_view goal)
      : search_({reinterpret_cast<CompiledRules::Function>(address), width, scratch_words},
                goal_named(goal), *this) {}

  void start(const std::vector<Word>& first, Word count, nb::handle host) {
    const Call call(*this, host);
    search_.start(first, count);
  }

  std::optional<bool> run(double seconds, uint64_t states, nb::handle host) {
    const Call call(*this, host);
    const Deadline deadline(seconds);
    const nb::gil_scoped_release release;
    try {
      const Search::Progress progress = search_.run(deadline, states);
      if (progress == Search::Progress::kPaused) return false;
      search_.abandon();
      return progress == Search::Progress::kFinished ? std::optional(true) : std::nullopt;
    } catch (...) {
      search_.abandon();
      throw;
    }
  }

  std::optional<uint32_t> value(const std::vector<Word>& state) {
    const Call call(*this, nb::none());
    return search_.value(checked(state));
  }

  std::pair<size_t, nb::bytes> packed(std::vector<Word> state, Word count, size_t least_width) {
    const Call call(*this, nb::none());
    checked(state);
    require(count >= 0 && state.back() <= INT64_MAX - count, "the states must fit in 64 bits");
    require(least_width == 1 || least_width == 2 || least_width == 4, "a width is 1, 2 or 4");
    Values values(least_width);
    for (; count > 0; --count, ++state.back()) {
      const auto value = search_.value(state.data());
      require(value.has_value(), "the states must be known");
      values.push(*value);
    }
    return {values.width(), nb::bytes(values.span().data, values.size() * values.width())};
  }

  std::optional<std::vector<Word>> records(const std::vector<Word>& state, size_t most,
                                           nb::handle host) {
    const Call call(*this, host);
    if (!search_.rules().list_compiled(checked(state), *this)) return std::nullopt;
    const std::span<Word> records = search_.rules().records();
    size_t size = 0;
    for (; size < records.size() && most > 0; --most)
      size += record_size(records[size], state.size());
    return std::vector(records.data(), records.data() + size);
  }

  const Search& idle() const {
    if (host_.is_valid()) throw std::runtime_error("the search is in use");
    return search_;
  }

 private:
  // Keeps out other threads, and the host itself, while the GIL is let go.
  class Call {
   public:
    Call(BoundSearch& search, nb::handle host) : search_(search) {
      search.idle();
      search.host_ = host;
    }
    ~Call() { search_.host_ = nb::handle(); }

   private:
    BoundSearch& search_;
  };

  const Word* checked(const std::vector<Word>& state) {
    require(state.size() == search_.rules().width(), "the state has another width than the rules");
    return state.data();
  }

  void reserve(size_t bytes) override {
    const nb::gil_scoped_acquire acquire;
    host_.attr("reserve")(bytes);
  }

  bool options(std::span<const Word> state, std::vector<Word>& records) override {
    const nb::gil_scoped_acquire acquire;
    const nb::object words = host_.attr("records")(std::vector(state.begin(), state.end()));
    return nb::try_cast(words, records);
  }

  nb::handle host_;
  Search search_;
};

}  // namespace

void bind_search(nb::module_& module) {
  nb::class_<BoundSearch>(module, "Search")
      .def(nb::init<std::uintptr_t, size_t, size_t, std::string_view>(), "address"_a, "width"_a,
           "scratch_words"_a, "goal"_a)
      .def("start", &BoundSearch::start, "first"_a, "count"_a, "host"_a)
      .def("run", &BoundSearch::run, "seconds"_a, "states"_a, "host"_a)
      .def("value", &BoundSearch::value, "state"_a)
      .def("packed", &BoundSearch::packed, "first"_a, "count"_a, "least_width"_a)
      .def("records", &BoundSearch::records, "state"_a, "most"_a, "host"_a)
      .def_prop_ro("entered", [](const BoundSearch& self) { return self.idle().entered(); })
      .def_prop_ro("work", [](const BoundSearch& self) { return self.idle().appraiser().work(); })
      .def_prop_ro("spared",
                   [](const BoundSearch& self) { return self.idle().appraiser().spared(); });
}

}  // namespace bouton
