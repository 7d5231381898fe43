#pragma once

#include <atomic>
#include <condition_variable>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

#include "support/values.hpp"

namespace bouton {

// The calling thread, and helpers that start when they are first needed. Since a crew lasts for
// one call into the kernel, a process that forks never inherits one.
class Crew {
 public:
  explicit Crew(size_t threads) : threads_(threads) {}
  ~Crew();

  // Calls task(i) for each i below `count`, in any order, and rethrows what a task throws.
  // `cost`, in reads, is that of all tasks; helpers join in only as far as it pays.
  void share(size_t count, size_t cost, const std::function<void(size_t)>& task);

 private:
  void hire(size_t helpers);
  void serve(size_t member);
  void work(size_t member);

  size_t threads_;
  std::vector<std::thread> helpers_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::atomic<size_t> round_ = 0;  // rises with each job, and at the end
  std::atomic<size_t> busy_ = 0;   // helpers inside the job
  bool disbanded_ = false;

  // The job. A helper may enter while `members_` is above its number.
  size_t members_ = 0, count_ = 0, spacing_ = 0;
  const std::function<void(size_t)>* task_ = nullptr;
  std::vector<std::atomic<bool>> claimed_;
  std::exception_ptr failure_;
};

}  // namespace bouton
