#pragma once

namespace grader {

class Context;

// One file each. They return the exit status.
int run_submit(Context& context);
int run_batch(Context& context);
int run_serve(Context& context);
int run_worker(Context& context);
int run_user_add(Context& context);
int run_user_import(Context& context);
int run_user_reset(Context& context);
int run_user_revoke(Context& context);
int run_user_list(Context& context);
int run_regen(Context& context);
int run_verify(Context& context);
int run_problems(Context& context);
int run_counterexample(Context& context);
int run_harden(Context& context);
int run_new(Context& context);
int run_plugins(Context& context);
int run_doctor(Context& context);

}  // namespace grader
