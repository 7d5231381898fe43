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

// The calling thread, and workers that start when they are first needed. Since a pool lasts for
// one call into the kernel, a process that forks never inherits one.
class ThreadPool {
 public:
  explicit ThreadPool(size_t threads) : most_threads_(threads) {}
  ~ThreadPool();

  // Calls task(i) for each i below `count`, in any order, and rethrows what a task throws.
  // `cost` is that of all tasks, in units of about four cycles; workers join only if it pays.
  void run(size_t count, size_t cost, const std::function<void(size_t)>& task);

 private:
  void start_workers(size_t workers);
  void wait_for_jobs(size_t thread);
  void run_tasks(size_t thread);

  size_t most_threads_;
  std::vector<std::thread> workers_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::atomic<size_t> job_number_ = 0;  // rises with each job, and at the end
  std::atomic<size_t> busy_ = 0;        // workers inside the job
  bool stopping_ = false;

  // The job. A worker may enter while `job_threads_` is above its number.
  size_t job_threads_ = 0, count_ = 0, spacing_ = 0;
  const std::function<void(size_t)>* task_ = nullptr;
  std::vector<std::atomic<bool>> claimed_;
  std::exception_ptr failure_;
};

}  // namespace bouton
