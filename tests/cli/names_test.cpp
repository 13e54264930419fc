// Names from users' files stay text, wherever they are shown.

#include "cli/shell.hpp"

namespace wayfield::testing {
namespace {

class Names : public Shell {
 protected:
  Names() { write("map.csv", "1,inf\n"); }

  /// The first field of a matrix's row for a place of this name.
  static std::string heading_for(const std::string& field) {
    write("sites.csv", "x,y,name\n0,0," + field + "\n");
    const std::string rows = output("matrix map.csv --as costs --from sites.csv");
    return rows.substr(1, rows.find('\n') - 1);
  }
};

TEST_F(Names, OfFilesPlacesAndValuesAreTextInMessages) {
  const std::string name = kUnrulyName;
  write(name + ".txt", "S.E\n###\n");
  write("sites.csv", "x,y,name\n0,0,a\n1,0," + name + "\n");
  write("bad.csv", "1,2\n3," + name + "\n");
  for (const std::string& command : std::vector<std::string>{
           "info '" + name + "'", "info '" + name + ".txt' --band 1", "info bad.csv --as costs",
           "info map.csv --as '" + name + "'", "info map.csv '--" + name + "'", "'" + name + "'",
           "field map.csv --as costs --from sites.csv",
           "matrix map.csv --as costs --from sites.csv",
           "index map.csv --as costs --output '" + name + ".index'",
           "field map.csv --as costs --from 1,0 --output '" + name + ".csv'"}) {
    expect_only_text(run("wayfield " + command));
  }
}

TEST_F(Names, AreNoFormulas) {
  EXPECT_EQ(heading_for("+A1"), "'+A1");
  EXPECT_EQ(heading_for("-A1"), "'-A1");
  EXPECT_EQ(heading_for("@A1"), "'@A1");
  EXPECT_EQ(heading_for("-inf"), "'-inf");
  EXPECT_EQ(heading_for("\"a;=A1; +B1\""), "\"a;'=A1;' +B1\"");
  EXPECT_EQ(heading_for("-12.5"), "-12.5");
  EXPECT_EQ(heading_for("Zoë-谷"), "Zoë-谷");
}

}  // namespace
}  // namespace wayfield::testing
