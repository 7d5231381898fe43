#pragma once

#include "support/deadline.hpp"
#include "support/thread_pool.hpp"
#include "support/values.hpp"

namespace bouton {

// What one call into the kernel may use.
struct Resources {
  Deadline deadline;
  ThreadPool pool;
};

// A method of computing Grundy values. Whatever an engine remembers it derives from the values,
// so a new engine can take over a table at any length.
class Engine {
 public:
  virtual ~Engine() = default;

  // Takes a short step that appends values, or catches up with those that are there. Only a game
  // that splits may pass `length`, and by at most a block.
  virtual void advance(Values& values, size_t length, Resources& resources) = 0;

  // Roughly the further bytes that the engine itself takes on the way to `length` values.
  virtual size_t bytes_needed(size_t /*length*/) const { return 0; }
};

}  // namespace bouton
