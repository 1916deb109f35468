#include "server/target.h"

#include <fmt/format.h>

#include <boost/url/encode.hpp>
#include <boost/url/grammar/hexdig_chars.hpp>
#include <boost/url/parse.hpp>
#include <boost/url/rfc/pchars.hpp>

#include "io/text.h"

namespace grader {
namespace {

/// curl sends brackets, a lone percent sign and Korean file names as they were typed.
std::string with_escapes(std::string_view text) {
  const auto is_hex = [&](std::size_t at) {
    return at < text.size() && boost::urls::grammar::hexdig_chars(text[at]);
  };
  std::string escaped;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const bool is_allowed = boost::urls::pchars(text[i]) || text[i] == '/' || text[i] == '?' ||
                            (text[i] == '%' && is_hex(i + 1) && is_hex(i + 2));
    escaped +=
        is_allowed ? std::string(1, text[i]) : fmt::format("%{:02X}", static_cast<unsigned char>(text[i]));
  }
  return escaped;
}

std::string decoded(boost::urls::pct_string_view text, bool is_form) {
  boost::urls::encoding_opts options;
  options.space_as_plus = is_form;
  return printable(composed(text.decode(options)));
}

}  // namespace

Target parse_target(std::string_view text) {
  const std::string escaped = with_escapes(text);
  const auto url = boost::urls::parse_origin_form(escaped);
  Target target;
  if (!url) return target;
  for (const auto segment : url->encoded_segments()) target.segments.push_back(decoded(segment, false));
  for (const auto parameter : url->encoded_params())
    target.parameters.emplace_back(decoded(parameter.key, true), decoded(parameter.value, true));
  return target;
}

}  // namespace grader
