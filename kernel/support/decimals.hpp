// Long lists of numbers to and from text.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "support/values.hpp"

namespace bouton {

// Reads plain decimals between white space, commas and semicolons. Anything else, a leading zero
// or a number of 2^64 or more gives nothing, so that the caller's careful reader can take over.
std::optional<Snapshot> parse_numbers(std::string_view text);

// Writes each value and then `separator`; with `first_index`, lines of index, separator, value.
std::string format_numbers(ValueSpan span, std::string_view separator,
                           std::optional<uint64_t> first_index);

}  // namespace bouton
