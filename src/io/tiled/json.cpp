#include "io/formats.hpp"
#include "io/text/lines.hpp"
#include "io/text/message.hpp"
#include "io/tiled/element.hpp"

#ifdef WAYFIELD_HAS_JSON
#include <nlohmann/json.hpp>
#endif

namespace wayfield::io::tiled {

#ifdef WAYFIELD_HAS_JSON

namespace {

using Json = nlohmann::json;

/// Builds a tree as JSON has it. An object or an array is an element whose tag is its key, or is
/// empty within an array. Other values are an object's attributes, or an array's text.
/// The library's own tree is far larger, has no limit on depth, and needs memory to be freed.
class Builder final : public Json::json_sax_t {
 public:
  explicit Builder(Source& source) : source_(source) {}

  Element root() && {
    // The library ends a comment at a zero byte too, and so may find a value before the brace.
    if (open_[0].element.children.empty()) source_.fail("is not valid JSON: it has a zero byte");
    return std::move(open_[0].element.children[0]);
  }

  bool null() override { return add(open_.back().is_array ? "null" : ""); }
  bool boolean(bool value) override { return add(value ? "true" : "false"); }
  bool number_integer(std::int64_t value) override { return add(concat(value)); }
  bool number_unsigned(std::uint64_t value) override { return add(concat(value)); }
  bool number_float(double value, const std::string& /*text*/) override {
    return add(concat(value));
  }
  bool string(std::string& value) override { return add(std::move(value)); }
  bool binary(Json::binary_t& /*value*/) override { return false; }
  bool key(std::string& name) override {
    key_ = std::move(name);
    return true;
  }
  bool start_object(std::size_t /*size*/) override { return open(false); }
  bool start_array(std::size_t /*size*/) override { return open(true); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }

  bool parse_error(std::size_t place, const std::string& /*token*/,
                   const Json::exception& error) override {
    std::string_view reason = error.what();  // "[its id] its place: the reason; what was read"
    reason.remove_prefix(reason.find(reason.find("] parse error") != reason.npos ? ": " : "] ") +
                         2);
    source_.fail(LineCounter(source_.text()).at(place - 1),
                 concat("is not valid JSON: ",
                        printable(reason.substr(0, reason.find("; last")).substr(0, 200))));
  }

 private:
  struct Open {
    Element element{};
    bool is_array = true;
  };

  bool add(std::string value) {
    auto& [element, is_array] = open_.back();
    if (is_array) {
      element.text.append(value) += ',';
    } else {
      element.attributes.emplace_back(std::exchange(key_, {}), std::move(value));
    }
    return true;
  }

  bool open(bool is_array) {
    if (open_.size() > kDeepest) source_.fail(concat("has values more than ", kDeepest, " deep"));
    open_.push_back({{.tag = std::exchange(key_, {})}, is_array});
    return true;
  }

  bool close() {
    open_[open_.size() - 2].element.children.push_back(std::move(open_.back().element));
    open_.pop_back();
    return true;
  }

  Source& source_;
  std::string key_;
  std::vector<Open> open_{1};  // The first holds the root.
};

}  // namespace

Element read_json(Source& source) {
  Builder builder(source);
  Json::sax_parse(source.text(), &builder, Json::input_format_t::json, true,
                  /*ignore_comments=*/true);
  return std::move(builder).root();
}

#else

Element read_json(Source& source) { fail_for_want_of(source, kTiledJson.package, "Tiled's JSON"); }

#endif

}  // namespace wayfield::io::tiled
