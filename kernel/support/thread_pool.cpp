#include "support/thread_pool.hpp"

#include <algorithm>
#include <chrono>
#include <system_error>
#include <utility>

namespace bouton {
namespace {

// Jobs follow each other faster than a sleeping thread wakes, so a worker polls for a while.
constexpr std::chrono::microseconds kPolling{1000};
constexpr size_t kCostPerThread = 10'000;  // the least part of a job that pays for a thread

}  // namespace

ThreadPool::~ThreadPool() {
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
    ++job_number_;
  }
  changed_.notify_all();
  for (std::thread& worker : workers_) worker.join();
}

void ThreadPool::run(size_t count, size_t cost, const std::function<void(size_t)>& task) {
  const size_t threads = std::min({most_threads_, count, cost / kCostPerThread});
  if (threads < 2) {
    for (size_t i = 0; i < count; ++i) task(i);
    return;
  }
  start_workers(threads - 1);
  if (claimed_.size() < count) claimed_ = std::vector<std::atomic<bool>>(count);
  for (auto& claim : claimed_) claim.store(false, std::memory_order_relaxed);
  {
    const std::lock_guard lock(mutex_);
    job_threads_ = threads;
    count_ = count;
    spacing_ = count / threads;
    task_ = &task;
    ++job_number_;
  }
  changed_.notify_all();
  run_tasks(0);
  {
    const std::lock_guard lock(mutex_);
    job_threads_ = 0;
  }
  while (busy_ > 0) std::this_thread::yield();
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void ThreadPool::start_workers(size_t workers) {
  try {
    while (workers_.size() < workers)
      workers_.emplace_back(&ThreadPool::wait_for_jobs, this, workers_.size() + 1);
  } catch (const std::system_error&) {
    most_threads_ = workers_.size() + 1;  // the system allows no more
  }
}

void ThreadPool::wait_for_jobs(size_t thread) {
  for (size_t seen = 0;;) {
    const auto until = std::chrono::steady_clock::now() + kPolling;
    while (job_number_ == seen && std::chrono::steady_clock::now() < until)
      std::this_thread::yield();
    std::unique_lock lock(mutex_, std::defer_lock);
    while (!lock.try_lock()) std::this_thread::yield();
    changed_.wait(lock, [&] { return job_number_ != seen; });
    if (stopping_) return;
    seen = job_number_;
    if (thread >= job_threads_) continue;
    ++busy_;
    lock.unlock();
    run_tasks(thread);
    --busy_;
  }
}

// Each thread starts at a place of its own, so that a task's data tends to stay in one cache.
void ThreadPool::run_tasks(size_t thread) {
  try {
    for (size_t step = 0; step < count_; ++step) {
      const size_t i = (thread * spacing_ + step) % count_;
      if (!claimed_[i].load(std::memory_order_relaxed) && !claimed_[i].exchange(true)) (*task_)(i);
    }
  } catch (...) {
    const std::lock_guard lock(mutex_);
    failure_ = std::current_exception();
  }
}

}  // namespace bouton
