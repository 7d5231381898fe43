// Rough costs, in units of one read of a strip from a bitmap, which takes about four cycles. They
// steer choices between methods that give the same values. Work is counted, never timed.
#pragma once

#include "support/values.hpp"

namespace bouton {

constexpr size_t kTableReadCost = 16;  // making a strip from the table instead
constexpr size_t kListingCost = 8;     // adding a read to a list, or looking at a pair of symbols
constexpr size_t kBytesScannedPerRead = 64;
constexpr size_t kSplitsMarkedPerRead = 2;
constexpr uint32_t kSymbolsPerTask = 8;

constexpr size_t scan_cost(size_t bytes) { return 24 + bytes / kBytesScannedPerRead; }

}  // namespace bouton
