// The program gets the calls and nothing else. Its driver reports each value, and they are compared here.
#include "judge/tasks/calls.h"

#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "build/builder.h"
#include "build/runner.h"
#include "core/bundled.h"
#include "core/error.h"
#include "io/text.h"
#include "judge/tasks/checkers.h"
#include "judge/tasks/task.h"
#include "judge/tasks/test_run.h"
#include "plugin/token_checker.h"
#include "problem/calls/call_script.h"
#include "problem/calls/driver_protocol.h"
#include "sandbox/command.h"

namespace grader {

namespace {

constexpr std::size_t kMaxShownValueBytes = 300;

std::string shown_value(const CallValue& value) {
  return excerpt(python_text(value), kMaxShownValueBytes);
}

bool is_plain_value(const CallValue& value) {
  return value.kind != CallValue::Kind::other && std::ranges::all_of(value.items, is_plain_value);
}

bool is_literal(const CallValue& value) {
  using Kind = CallValue::Kind;
  return value.kind != Kind::call && value.kind != Kind::method && value.kind != Kind::variable &&
         std::ranges::all_of(value.items, is_literal);
}

Tolerance tolerance_in(const Strings& arguments) {
  const Comparison given = TokenChecker().comparison_for(arguments);
  if (!given.absolute && !given.relative) return {};
  return {given.absolute.value_or(0), given.relative.value_or(0)};
}

std::string describe_exception(const CallValue& raised) {
  const std::string message = excerpt(raised.items[0].text, 2 * kMaxShownValueBytes);
  return "raised " + (message.empty() ? excerpt(split(raised.text, ',')[0]) : message);
}

/// The reference's replies as an answer file, or another program's as its output.
std::string answer_text(const CallScript& script, std::vector<CallValue> replies) {
  std::string text;
  for (std::size_t i = 0; i < replies.size() && i < script.steps.size(); ++i) {
    conform(replies[i], script.steps[i].type, false);
    if (script.steps[i].variable.empty()) text += python_text(replies[i]) + "\n";
  }
  return text;
}

/// A driver lists Python's names for an exception, with * if it has none, as for a student's own class. That
/// fits any, unless it is named after another of Python's.
bool is_raised(const std::string& wanted, const Strings& names) {
  const auto is_pythons = [](const std::string& name) {
    return contains(split_words("IndexError KeyError TypeError ValueError ZeroDivisionError"), name);
  };
  return contains(names, wanted) || (contains(names, "*") && std::ranges::none_of(names, is_pythons));
}

class CallsTask : public Task {
 public:
  CallsTask(const TaskSettings& task, const Checking& checking, const Runner& runner)
      : interface_(interface_of(task)),
        compares_values_(bundled_comparisons().contains(checking.plugin)),
        runner_(runner) {}

  void require_valid(const TestCase& test, const fs::path& answer_file) const override {
    if (compares_values_) parse_answers(read_own_file(test.answer.path), answer_file, script_of(test));
  }

  std::optional<CheckerResult> run(TestRun& run, const Checkers& checkers) const override {
    const TestCase& test = run.test();
    const CallScript script = script_of(test);
    const TemporaryFile request = runner_.temporary();
    const sandbox::Command command = with_request(run.command(), script, request.path());
    const bool has_ended_well =
        run.measure(command,
                    [&](const sandbox::Command& limited, bool alone, const std::stop_token& cancel) {
                      return TestRun::Run{runner_.run(limited, alone, cancel)};
                    })
            .result.succeeded();
    std::vector<CallValue> replies = parse_replies(read_or_empty(command.output));
    write_file(command.output, answer_text(script, replies));
    const Strings arguments = checkers.arguments_for(test.checker_arguments);
    const bool compares = compares_values_ && !test.answer.path.empty();
    const std::vector<CallValue> answers =
        compares ? parse_answers(read_own_file(test.answer.path), test.name, script)
                 : std::vector<CallValue>();

    for (std::size_t i = 0; i < script.steps.size(); ++i) {
      const CallStep& step = script.steps[i];
      const std::string subject = (script.steps.size() > 1 ? fmt::format("call {}, ", i + 1) : "") +
                                  excerpt(step.source, kMaxShownValueBytes);
      if (i == replies.size()) {
        run.set_subject(subject);
        if (!has_ended_well) return std::nullopt;
        return CheckerResult{.message = subject + ": the program ended before it returned",
                             .verdict = Verdict::runtime_error};
      }
      std::optional<CheckerResult> fault =
          fault_in(step, compares ? &answers[i] : nullptr, replies[i], arguments);
      if (!fault) continue;
      fault->message = subject + ": " + fault->message;
      return fault;
    }
    if (!has_ended_well) return std::nullopt;
    if (compares_values_) return CheckerResult{.accepted = true};
    return checkers.check({test.input.path, test.answer.path, command.output, arguments});
  }

  Runner::Captured make_answer(const TestCase& test, const sandbox::Command& reference) const override {
    const CallScript script = script_of(test);
    const TemporaryFile request = runner_.temporary();
    Runner::Captured run = runner_.capture(with_request(reference, script, request.path()));
    if (!run.failure.empty()) return run;
    std::vector<CallValue> replies = parse_replies(run.output);
    if (replies.size() != script.steps.size()) return {"ended before every call had returned"};
    for (std::size_t i = 0; i < replies.size(); ++i) {
      const CallStep& step = script.steps[i];
      const std::string failed = "fails at " + excerpt(step.source) + ": ";
      if (const auto fault = fault_in(step, nullptr, replies[i], {})) return {failed + fault->message};
      if (replies[i].kind == CallValue::Kind::raised) {
        // No test means to ask for these.
        if (contains_any(replies[i].text, {"NameError", "ImportError", "AttributeError", "RecursionError"}))
          return {failed + describe_exception(replies[i])};
      } else if (!conform(replies[i], step.type, false) || !is_plain_value(replies[i])) {
        return {failed + "it returned " + shown_value(replies[i]) + ", which is " +
                (step.type.name.empty() ? "no plain value" : "not " + step.type.text())};
      }
    }
    return {.output = answer_text(script, std::move(replies))};
  }

 private:
  CallScript script_of(const TestCase& test) const {
    CallScript script = parse_calls(read_own_file(test.input.path), test.name + ".in", interface_);
    if (std::ranges::all_of(script.steps, is_literal, &CallStep::expression)) {
      throw InputError(fmt::format("{}.in: it calls nothing; write a call such as {}(...)", test.name,
                                   interface_.signatures.empty() ? "f" : interface_.signatures[0].name));
    }
    return script;
  }

  static sandbox::Command with_request(sandbox::Command command, const CallScript& script,
                                       const fs::path& file) {
    write_file(file, request_for(script));
    command.input = file;
    return command;
  }

  std::string asked_for(const std::string& name) const {
    Strings texts;
    for (const Signature& each : interface_.signatures) {
      if (each.name == name) texts.push_back(each.text());
    }
    return texts.empty() ? "" : "; the problem asks for " + join(texts, " and ");
  }

  /// Without an `answer`, any value or exception will do.
  std::optional<CheckerResult> fault_in(const CallStep& step, const CallValue* answer, CallValue reply,
                                        const Strings& arguments) const {
    using Kind = CallValue::Kind;
    if (reply.kind == Kind::mismatch)
      return CheckerResult{
          .message = excerpt(reply.items[0].text, 2 * kMaxShownValueBytes) + asked_for(reply.text),
          .verdict = Verdict::runtime_error};
    if (!step.variable.empty())
      return reply.kind == Kind::raised
                 ? std::optional(CheckerResult{.message = "it " + describe_exception(reply),
                                               .verdict = Verdict::runtime_error})
                 : std::nullopt;
    if (answer == nullptr) return std::nullopt;
    const bool must_raise = answer->kind == Kind::raised;
    const std::string expected =
        "expected " + (must_raise ? "it to raise " + answer->text : shown_value(*answer)) + ", but it ";
    if (reply.kind == Kind::raised) {
      if (must_raise && is_raised(answer->text, split(reply.text, ','))) return std::nullopt;
      return CheckerResult{.message = expected + describe_exception(reply),
                           .verdict = must_raise ? Verdict::wrong_answer : Verdict::runtime_error};
    }
    const bool has_type = conform(reply, step.type, false);
    if (has_type && same_value(*answer, reply, tolerance_in(arguments))) return std::nullopt;
    std::string message = expected + "returned " + shown_value(reply);
    if (!has_type && reply.kind != Kind::none) message += ", which is not " + step.type.text();
    if (reply.kind == Kind::none && !must_raise) message += "; is a return missing?";
    return CheckerResult{.message = message};
  }

  Interface interface_;
  /// Otherwise a checker of the teacher's gets the values as an output.
  bool compares_values_;
  const Runner& runner_;
};

std::unique_ptr<Task> make_calls_task(const TaskSettings& task, const Checking& checking,
                                      Builder& /*builder*/, const Runner& runner) {
  return std::make_unique<CallsTask>(task, checking, runner);
}

const Bundled<TaskType> kCallsTask(
    {.name = kCalls, .key = interface_key(), .build = build_with_driver, .make = make_calls_task});

}  // namespace

}  // namespace grader
