#include "support/crew.hpp"

#include <algorithm>
#include <chrono>
#include <system_error>
#include <utility>

namespace bouton {
namespace {

// Jobs follow each other faster than a sleeping thread wakes, so a helper polls for a while.
constexpr std::chrono::microseconds kPolling{1000};
constexpr size_t kLeastShare = 10'000;  // of a job, for which one more thread pays

}  // namespace

Crew::~Crew() {
  {
    const std::lock_guard lock(mutex_);
    disbanded_ = true;
    ++round_;
  }
  changed_.notify_all();
  for (std::thread& helper : helpers_) helper.join();
}

void Crew::share(size_t count, size_t cost, const std::function<void(size_t)>& task) {
  const size_t members = std::min({threads_, count, cost / kLeastShare});
  if (members < 2) {
    for (size_t i = 0; i < count; ++i) task(i);
    return;
  }
  hire(members - 1);
  if (claimed_.size() < count) claimed_ = std::vector<std::atomic<bool>>(count);
  for (auto& claim : claimed_) claim.store(false, std::memory_order_relaxed);
  {
    const std::lock_guard lock(mutex_);
    members_ = members;
    count_ = count;
    spacing_ = count / members;
    task_ = &task;
    ++round_;
  }
  changed_.notify_all();
  work(0);
  {
    const std::lock_guard lock(mutex_);
    members_ = 0;
  }
  while (busy_ > 0) std::this_thread::yield();
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void Crew::hire(size_t helpers) {
  try {
    while (helpers_.size() < helpers)
      helpers_.emplace_back(&Crew::serve, this, helpers_.size() + 1);
  } catch (const std::system_error&) {
    threads_ = helpers_.size() + 1;  // the system allows no more
  }
}

void Crew::serve(size_t member) {
  for (size_t seen = 0;;) {
    const auto weary = std::chrono::steady_clock::now() + kPolling;
    while (round_ == seen && std::chrono::steady_clock::now() < weary) std::this_thread::yield();
    std::unique_lock lock(mutex_, std::defer_lock);
    while (!lock.try_lock()) std::this_thread::yield();
    changed_.wait(lock, [&] { return round_ != seen; });
    if (disbanded_) return;
    seen = round_;
    if (member >= members_) continue;
    ++busy_;
    lock.unlock();
    work(member);
    --busy_;
  }
}

// Each member starts at a place of its own, so that a task's data tends to stay in one cache.
void Crew::work(size_t member) {
  try {
    for (size_t step = 0; step < count_; ++step) {
      const size_t i = (member * spacing_ + step) % count_;
      if (!claimed_[i].load(std::memory_order_relaxed) && !claimed_[i].exchange(true)) (*task_)(i);
    }
  } catch (...) {
    const std::lock_guard lock(mutex_);
    failure_ = std::current_exception();
  }
}

}  // namespace bouton
