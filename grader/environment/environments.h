// An environment is a system of a problem's own, made of layers. This builds them, and builds programs in
// them.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "build/builder.h"
#include "build/runner.h"
#include "cache/layer_cache.h"
#include "core/problem.h"
#include "problem/environment_recipe.h"

namespace grader {

/// Thread-safe. Where this machine cannot have environments, its functions throw, and say what to do.
class Environments {
 public:
  using MakeBuilder = std::function<std::shared_ptr<Builder>(std::shared_ptr<const SystemRoot>)>;

  Environments(const LayerCache& cache, const Runner& runner, MakeBuilder make_builder)
      : cache_(cache), runner_(runner), make_builder_(std::move(make_builder)) {}

  /// Runs only the steps that are not cached. See steps_for for `tools`. A step that fails throws InputError.
  std::vector<Layer> build(const EnvironmentRecipe& recipe, const Strings& tools);
  /// The environment stays on disk for as long as the result lives.
  std::shared_ptr<Builder> builder_in(const std::vector<Layer>& layers);
  /// Why this machine cannot have environments, and what to do; empty if it can.
  std::string obstacle() const;

 private:
  SystemRoot root_of(const std::vector<Layer>& layers) const;

  const LayerCache& cache_;
  const Runner& runner_;
  MakeBuilder make_builder_;
  std::mutex mutex_;
  std::map<std::string, std::weak_ptr<Builder>> builders_;
};

}  // namespace grader
