// Makes a test's calls and reports each value. See docs/languages.md for the protocol.
#include <cxxabi.h>
#include <fcntl.h>
#include <unistd.h>

#include <list>
#include <sstream>
#include <stdexcept>

#include "calls_binding.h"

namespace grader_calls {
namespace {

struct Binding {
  std::string name;
  const std::type_info* owner;
  Callee callee;
};

std::vector<Binding>& bindings() {
  static std::vector<Binding> all;
  return all;
}

FILE* channel = nullptr;
FILE* request = nullptr;

/// Before any constructor of the program's. What it prints joins its standard error, and it has no input.
__attribute__((constructor(101))) void take_streams() {
  channel = fdopen(dup(STDOUT_FILENO), "w");
  request = fdopen(dup(STDIN_FILENO), "r");
  dup2(STDERR_FILENO, STDOUT_FILENO);
  // Not freopen, which from glibc 2.40 on crashes this early in a static program.
  if (dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO) < 0) std::abort();
}

void write(const Value& value, std::string& words) {
  words += value.kind + std::to_string(value.items.size()) + ":";
  if (value.kind != 's' && value.kind != 'o') words += value.text;
  for (std::size_t i = 0; (value.kind == 's' || value.kind == 'o') && i < value.text.size(); ++i)
    words += {"0123456789abcdef"[value.text[i] >> 4 & 15], "0123456789abcdef"[value.text[i] & 15]};
  for (const Value& item : value.items) write(item, words += ' ');
}

/// `in_python` is what Python would raise in its place, or null if the exception has no meaning of its own.
Value raised(const char* in_python, const char* what) {
  char* demangled =
      abi::__cxa_demangle(abi::__cxa_current_exception_type()->name(), nullptr, nullptr, nullptr);
  const std::string type = demangled == nullptr ? "an exception" : demangled;
  std::free(demangled);
  // Such as bad_cast, which nobody throws on purpose. Any other fits whatever is asked for.
  const bool is_accident = type.rfind("std::bad_", 0) == 0;
  std::string names = in_python != nullptr ? in_python : is_accident ? "TypeError" : "Exception,*";
  if (type.find_first_of(" <:*") == std::string::npos) names += "," + type;
  return {'!', names + ",Exception", {{'s', type + (*what == '\0' ? "" : ": ") + what}}};
}

class Driver {
 public:
  Value reply_to(const std::string& line) {
    std::istringstream words(line);
    std::string variable;
    words >> variable;
    temporaries_.clear();
    try {
      Value value = *evaluate(words);
      if (variable == "=1:") return value;
      variables_[variable.substr(3)] = std::move(value);
      return {};
    } catch (const Mismatch& mismatch) {
      return {'x', called_, {{'s', "your " + called_ + " " + mismatch.reason}}};
    } catch (const std::bad_alloc&) {
      throw;
    } catch (const std::out_of_range& error) {
      return raised("IndexError,KeyError,LookupError", error.what());
    } catch (const std::invalid_argument& error) {
      return raised("ValueError", error.what());
    } catch (const std::length_error& error) {
      return raised("ValueError,IndexError", error.what());
    } catch (const std::domain_error& error) {
      return raised("ValueError,ZeroDivisionError,ArithmeticError", error.what());
    } catch (const std::overflow_error& error) {
      return raised("OverflowError,ZeroDivisionError,ArithmeticError", error.what());
    } catch (const std::exception& error) {
      return raised(nullptr, error.what());
    } catch (...) {
      return raised(nullptr, "");
    }
  }

 private:
  Value* evaluate(std::istream& words) {
    std::string word;
    words >> word;
    Value value{word[0], word.substr(word.find(':') + 1)};
    if (value.kind == 'v') return &variables_[value.text];
    Arguments arguments(std::strtoul(&word[1], nullptr, 10));
    for (Value*& argument : arguments) argument = evaluate(words);
    if (value.kind == 'c' || value.kind == 'm') return &temporaries_.emplace_back(call(value, arguments));
    for (const Value* item : arguments) value.items.push_back(*item);
    if (value.kind == 's') {
      for (std::size_t i = 0; 2 * i < value.text.size(); ++i)
        value.text[i] = static_cast<char>(std::stoi(value.text.substr(2 * i, 2), nullptr, 16));
      value.text.resize(value.text.size() / 2);
    }
    return &temporaries_.emplace_back(std::move(value));
  }

  Value call(const Value& callee, const Arguments& arguments) {
    called_ = callee.text;
    for (const Binding& each : bindings()) {
      const bool has_owner = callee.kind == 'c' ? each.owner == nullptr
                                                : each.owner != nullptr && arguments[0]->object &&
                                                      *each.owner == *arguments[0]->type;
      if (each.name == callee.text && has_owner) return each.callee(arguments);
    }
    throw Mismatch();
  }

  std::map<std::string, Value> variables_;
  std::list<Value> temporaries_;
  std::string called_;
};

}  // namespace

bool add(const char* name, const std::type_info* owner, Callee callee) {
  bindings().push_back({name, owner, callee});
  return true;
}

}  // namespace grader_calls

/// The linker starts this in place of main, whether or not the program has one.
extern "C" int __wrap_main() {
  using namespace grader_calls;
  Driver driver;
  std::string line;
  for (int each = 0; (each = std::getc(request)) != EOF;) {
    line += static_cast<char>(each);
    if (each != '\n') continue;
    std::string words = "\x1e";
    write(driver.reply_to(line), words);
    std::fprintf(channel, "%s\n", words.c_str());
    std::fflush(channel);
    line.clear();
  }
  return 0;
}
