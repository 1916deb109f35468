#include "io/html.h"

#include <libxml/HTMLparser.h>

#include <cctype>
#include <memory>
#include <string>

#include "core/strings.h"

namespace grader {

namespace {

std::string whole_text(const xmlNode* node) {
  const std::unique_ptr<xmlChar, xmlFreeFunc> text(xmlNodeGetContent(node), xmlFree);
  return text ? reinterpret_cast<const char*>(text.get()) : "";
}

std::string escaped_for_markdown(const std::string& text) {
  std::string escaped;
  for (const char letter : text) {
    if (contains("\\`*_[]<&$#", {&letter, 1})) escaped += '\\';
    const bool is_blank = std::isspace(static_cast<unsigned char>(letter)) != 0;
    if (!is_blank || !escaped.ends_with(' ')) escaped += is_blank ? ' ' : letter;
  }
  return escaped;
}

std::string markdown_within(const xmlNode* first) {
  std::string markdown;
  for (const xmlNode* node = first; node != nullptr; node = node->next) {
    if (node->type == XML_TEXT_NODE) markdown += escaped_for_markdown(whole_text(node));
    if (node->type != XML_ELEMENT_NODE) continue;
    const std::string tag = reinterpret_cast<const char*>(node->name);
    const std::string inner = markdown_within(node->children);
    if (tag == "pre") {
      markdown += "\n\n````\n" + whole_text(node) + "\n````\n\n";
    } else if (tag == "code" || tag == "tt") {
      markdown += "`` " + whole_text(node) + " ``";
    } else if (tag == "li") {
      markdown += "\n- " + std::string(trim(inner));
    } else if (tag == "br" || tag == "tr") {
      markdown += inner + "  \n";
    } else if (contains(split_words("p div ul ol table h1 h2 h3 h4 h5 h6"), tag)) {
      markdown += (tag.starts_with('h') ? "\n\n## " : "\n\n") + std::string(trim(inner)) + "\n\n";
    } else if (tag != "script" && tag != "style") {
      markdown += (tag == "sup" ? "^" : "") + inner + (tag == "td" || tag == "th" ? " " : "");
    }
  }
  return markdown;
}

}  // namespace

std::string markdown_from_html(const std::string& html) {
  const std::unique_ptr<xmlDoc, void (*)(xmlDoc*)> document(
      htmlReadMemory(html.data(), static_cast<int>(html.size()), nullptr, "UTF-8",
                     HTML_PARSE_NOERROR | HTML_PARSE_NOWARNING | HTML_PARSE_NONET),
      xmlFreeDoc);
  return document ? std::string(trim(markdown_within(document->children))) + "\n" : "";
}

}  // namespace grader
