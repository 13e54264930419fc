#include "flags/flags.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <new>
#include <sstream>

#include "flags/help.hpp"
#include "flags/words.hpp"
#include "io/text/message.hpp"
#include "terminal/console.hpp"
#include "wayfield/error.hpp"

namespace wayfield::cli {
namespace {

void describe(CLI::App& app, const CommandHelp& help) {
  std::string footer;
  for (const std::string& example : help.examples) footer += example + "\n";
  app.footer(footer);
  app.get_help_ptr()->group(kHelpHeading);
}

std::string full_name(const CLI::App& app) {
  return (app.get_parent() != nullptr ? full_name(*app.get_parent()) + " " : "") + app.get_name();
}

const CLI::App& innermost(const CLI::App& app) {
  return app.get_subcommands().empty() ? app : innermost(*app.get_subcommands()[0]);
}

Outline outline_of(const CLI::App& app) {
  Outline outline{{app.get_name(), app.get_description(), {}}, full_name(app)};
  std::istringstream footer(app.get_footer());
  for (std::string line; std::getline(footer, line);) outline.help.examples.push_back(line);
  for (const CLI::Option* option : app.get_options()) {
    const std::string letter = option->get_snames().empty() ? "" : "-" + option->get_snames()[0];
    const std::string form = option->get_items_expected_max() > 0 ? option->get_type_name() : "";
    (option->nonpositional() ? outline.flags : outline.arguments)
        .push_back(
            {option->get_name(), letter, form, option->get_description(), option->get_group()});
  }
  for (const CLI::App* command : app.get_subcommands({})) {
    outline.commands.push_back(outline_of(*command));
  }
  return outline;
}

}  // namespace

struct Flags::Call {
  std::span<const char* const> words;
  Run chosen;
};

void Flags::declare(const Program& program) const {
  app_->formatter_fn([](const CLI::App* command, const std::string&, CLI::AppFormatMode) {
    return help_text(outline_of(*command));
  });
  app_->require_subcommand(0, 1);
  app_->allow_windows_style_options(false);  // It would take /maps/maze.txt for a flag.
  app_->set_help_flag("-h,--help", "Show this help");
  app_->set_version_flag("--version", "wayfield " WAYFIELD_VERSION, "Show the version")
      ->group(kHelpHeading);
  describe(*app_, program.help);
  program.declare(*this);
}

Outline Flags::outline(const Program& program) {
  CLI::App app(program.help.summary, program.help.name);
  Flags(app, nullptr).declare(program);
  return outline_of(app);
}

ExitStatus Flags::main(int argc, const char* const* argv, const Program& program) {
  CLI::App app(program.help.summary, program.help.name);
  Call call;
  try {
    Flags(app, &call).declare(program);
    if (argc <= 1) {
      print_aside(app.help());
      return kBadInput;
    }
    call.words = {argv + 1, argv + argc};
    check_words(outline_of(app), call.words);
    ExitStatus status = kSuccess;
    try {
      app.parse(argc, argv);
      // Only now, since a family with no command may still have been asked for its help.
      if (!call.chosen) check_words(outline_of(innermost(app)), {});
    } catch (const CLI::Success& request) {
      std::ostringstream text;
      app.exit(request, text);
      print(text.str());
      call.chosen = nullptr;
    } catch (const CLI::ParseError& error) {
      throw Error(io::concat(error.what(), "; see ", full_name(innermost(app)), " --help"));
    }
    if (call.chosen) status = call.chosen();
    flush_results();
    return status;
  } catch (const std::bad_alloc&) {
    report_error("there is not enough memory");
  } catch (const std::exception& error) {
    report_error(error.what());
  }
  return kBadInput;
}

void Flags::command(const CommandHelp& help, Declare declare, Run run) const {
  CLI::App& app = *app_->add_subcommand(help.name, help.summary);
  describe(app, help);
  const Flags flags(app, call_);
  if (call_ == nullptr) {
    declare(flags);
    return;
  }
  app.preparse_callback([flags, declare = std::move(declare)](std::size_t words_left) {
    declare(flags);
    if (words_left != 0) check_words(outline_of(*flags.app_), flags.call_->words.last(words_left));
  });
  if (run) app.callback([call = call_, run = std::move(run)] { call->chosen = run; });
}

Flags Flags::group(const std::string& heading) const {
  Flags grouped = *this;
  grouped.heading_ = heading;
  return grouped;
}

void Flags::argument(const std::string& name, const std::string& help, std::string& target) const {
  app_->add_option(name, target, help)->required()->type_name("");
}

void Flags::toggle(const std::string& name, const std::string& help, bool& target) const {
  app_->add_flag_callback(name, [&target] { target = true; }, help)->group(heading_);
}

void Flags::text(const std::string& name, const std::string& form, const std::string& help,
                 std::string& target) const {
  // Letting the last one win would silently leave a file unread or unwritten.
  value(name, form, help, [&target, form](const std::string& word) {
    if (word.empty()) throw Error(form);
    if (!target.empty() && target != word)
      throw Error(io::concat("one ", form, ": ", io::quote(target)));
    target = word;
  });
}

void Flags::repeated(const std::string& name, const std::string& form, const std::string& help,
                     std::vector<std::string>& target) const {
  value(name, form, help, [&target, form](const std::string& word) {
    if (word.empty() && form.starts_with("FILE")) throw Error(form);
    target.push_back(word);
  });
}

void Flags::value(const std::string& name, const std::string& form, const std::string& help,
                  Take take) const {
  const auto take_all = [name, take = std::move(take)](const CLI::results_t& words) {
    for (const std::string& word : words) {
      try {
        take(word);
      } catch (const Error& expected) {
        throw Error(io::concat(name, " takes ", expected.what(), ", not ", io::quote(word)));
      }
    }
    return true;
  };
  app_->add_option(name, CLI::callback_t(take_all), help)
      ->type_name(form)
      ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll)
      ->group(heading_);
}

bool Flags::given(const std::string& name) const { return app_->count(name) > 0; }

}  // namespace wayfield::cli
