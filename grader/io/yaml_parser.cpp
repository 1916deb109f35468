#include "io/yaml_parser.h"

#include <fmt/core.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <map>
#include <set>
#include <sstream>

#include "core/error.h"
#include "core/strings.h"
#include "io/text.h"

namespace grader {
namespace {

constexpr std::size_t kMaxNesting = 32;
using Node = std::shared_ptr<const YamlNode>;
using Kind = YamlNode::Kind;

/// Builds the tree from events, because yaml-cpp's own nodes accept duplicate keys and aliases that
/// contain themselves. An alias shares its node, so it cannot blow the document up.
class TreeBuilder : public YAML::EventHandler {
 public:
  Node root = std::make_shared<YamlNode>();

  void OnDocumentStart(const YAML::Mark& /*mark*/) override {}
  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    add(make(Kind::nothing, mark), anchor);
  }
  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    if (!anchors_.contains(anchor)) throw YAML::ParserException(mark, "an alias cannot contain itself");
    add(anchors_[anchor], YAML::NullAnchor);
  }
  void OnScalar(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                const std::string& value) override {
    add(make(Kind::scalar, mark, value), anchor);
  }
  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    begin(Kind::list, mark, anchor);
  }
  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    begin(Kind::mapping, mark, anchor);
  }
  void OnSequenceEnd() override { end(); }
  void OnMapEnd() override { end(); }

 private:
  struct Unfinished {
    std::shared_ptr<YamlNode> node;
    YAML::anchor_t anchor;
    std::set<std::string> keys;
  };

  std::shared_ptr<YamlNode> make(Kind kind, const YAML::Mark& mark, const std::string& text = "") {
    last_mark_ = mark;
    return std::make_shared<YamlNode>(YamlNode{kind, mark.line + 1, text});
  }

  void begin(Kind kind, const YAML::Mark& mark, YAML::anchor_t anchor) {
    if (open_.size() == kMaxNesting) {
      throw YAML::ParserException(mark,
                                  fmt::format("nested deeper than the limit of {} levels", kMaxNesting));
    }
    open_.push_back({make(kind, mark), anchor});
  }

  void end() {
    const Unfinished finished = std::move(open_.back());
    open_.pop_back();
    add(finished.node, finished.anchor);
  }

  void add(const Node& node, YAML::anchor_t anchor) {
    if (anchor != YAML::NullAnchor) anchors_[anchor] = node;
    if (open_.empty()) {
      root = node;
      return;
    }
    Unfinished& parent = open_.back();
    if (parent.node->kind == Kind::mapping && parent.node->children.size() % 2 == 0) {
      if (node->kind != Kind::scalar)
        throw YAML::ParserException(last_mark_, "expected a plain word as a key");
      if (!parent.keys.insert(node->text).second) {
        throw YAML::ParserException(last_mark_,
                                    fmt::format("the key '{}' appears twice", excerpt(node->text)));
      }
    }
    parent.node->children.push_back(node);
  }

  std::vector<Unfinished> open_;
  std::map<YAML::anchor_t, Node> anchors_;
  YAML::Mark last_mark_;
};

}  // namespace

Node parse_yaml(const std::string& text, const std::string& file_name) {
  try {
    std::istringstream stream(text);
    YAML::Parser parser(stream);
    TreeBuilder first;
    TreeBuilder second;
    parser.HandleNextDocument(first);
    if (parser.HandleNextDocument(second) && second.root->kind != Kind::nothing) {
      throw InputError(
          fmt::format("{}:{}: expected the end of the file; check the indentation, and remove any ---",
                      file_name, second.root->line));
    }
    return first.root;
  } catch (const YAML::Exception& error) {
    std::string hint;
    if (contains(text, "\n\t")) {
      hint = " (indent with spaces, not tabs)";
    } else if (contains(text, "\u00a0")) {
      hint = " (the file has no-break spaces, as text copied from a web page does; retype them)";
    } else if (text.starts_with("```")) {
      hint = " (remove the lines with ```)";
    } else if (error.msg == YAML::ErrorMsg::MAP_VALUE) {
      hint = " (check the indentation, and put quotes around text that holds a colon)";
    }
    throw InputError(fmt::format("{}:{}: {}{}", file_name, error.mark.line + 1, error.msg, hint));
  }
}

}  // namespace grader
