#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <set>
#include <string>
#include <string_view>

namespace wayfield::testing {

/// Runs each test in an empty folder of its own, so that files go by their plain names.
class InScratchFolder : public ::testing::Test {
 protected:
  InScratchFolder() {
    EXPECT_NE(mkdtemp(folder_.data()), nullptr);
    std::filesystem::current_path(folder_);
  }
  ~InScratchFolder() override {
    std::filesystem::current_path(before_);
    std::filesystem::remove_all(folder_);
  }

  static std::string write(const std::string& name, std::string_view content) {
    std::ofstream(name, std::ios::binary) << content;
    return name;
  }

  static std::string read(const std::string& name) {
    std::ifstream file(name, std::ios::binary);
    return {std::istreambuf_iterator<char>(file), {}};
  }

  static std::set<std::string> files() {
    std::set<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator(".")) {
      names.insert(entry.path().filename().string());
    }
    return names;
  }

 private:
  std::filesystem::path before_ = std::filesystem::current_path();
  std::string folder_ = (std::filesystem::temp_directory_path() / "wayfield-XXXXXX").string();
};

}  // namespace wayfield::testing
