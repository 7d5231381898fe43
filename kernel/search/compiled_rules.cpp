#include "search/compiled_rules.hpp"

#include "support/values.hpp"

namespace bouton {
namespace {

// The most is what one state can list and sort within a moment.
constexpr size_t kFirstWords = 1 << 10, kMostWords = 1 << 23;

}  // namespace

CompiledRules::CompiledRules(Function function, size_t width, size_t scratch_words)
    : function_(function), width_(width), scratch_(new Word[scratch_words]), out_(kFirstWords) {
  require(function && width > 0, "compiled rules need an address, and a width of at least 1");
}

bool CompiledRules::enlarge(Host& host) {
  if (out_.size() >= kMostWords) return false;
  host.make_room(out_, 2 * out_.size());
  out_.resize(2 * out_.size());
  return true;
}

bool CompiledRules::list_by_host(const Word* state, Host& host) {
  if (!host.options({state, width_}, asked_)) return false;
  for (size_t at = 0; at < asked_.size(); at += record_size(asked_[at], width_)) {
    const size_t left = asked_.size() - at;
    require(static_cast<uint64_t>(asked_[at]) < left && record_size(asked_[at], width_) <= left,
            "the records must be whole options");
  }
  records_ = asked_;
  return true;
}

}  // namespace bouton
