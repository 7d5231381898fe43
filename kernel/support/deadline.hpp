#pragma once

#include <chrono>
#include <stdexcept>

namespace bouton {

// The moment at which resumable work hands control back.
class Deadline {
 public:
  explicit Deadline(double seconds) : seconds_(seconds) {
    if (!(seconds >= 0)) throw std::invalid_argument("seconds must be at least 0");
  }

  bool passed() const {
    return std::chrono::duration<double>(Clock::now() - start_).count() >= seconds_;
  }

 private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point start_ = Clock::now();
  double seconds_;
};

}  // namespace bouton
